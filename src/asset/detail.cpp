#include "asset/detail.h"

#include "core/fail.h"

#include <algorithm>

namespace tafoni {
namespace {

constexpr std::size_t max_lod_count = 8;

}  // namespace

void check_detail(std::span<const int> triangles, int pixels) {
    if (triangles.size() > max_lod_count)
        fail(ErrorKind::bad_value, "triangles: {} levels of detail are too many. Give at most {}.",
             triangles.size(), max_lod_count);
    if (!std::ranges::is_sorted(triangles, std::greater()))
        fail(ErrorKind::bad_value,
             "triangles: levels of detail go from fine to coarse. Put the largest first, and write thousands "
             "without commas.");
    if (pixels > 0 && pixels < min_pixels)
        fail(ErrorKind::bad_value, "pixels: {} is too few for a texture. Give at least {}, or 0 for none.",
             pixels, min_pixels);
}

}  // namespace tafoni
