#include "io/land_mask.h"

#include "asset/bands.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

/// A transparent or blue area smaller than this fraction of the image is a stray mark, not the sea.
constexpr double min_sea_fraction = 0.02;

/// The range of the finite values. If there are none, low > high.
Range finite_range(const Grid<float>& values, const Context& context) {
    const auto range_in = [&](const Region& band) {
        Range range = {INFINITY, -INFINITY};
        for (const float value : samples_in(values, band)) {
            if (std::isfinite(value))
                range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
        }
        return range;
    };
    Range whole = {INFINITY, -INFINITY};
    for (const Range& part : map_bands(context, region_of(values), range_in))
        whole = {std::min(whole.low, part.low), std::max(whole.high, part.high)};
    return whole;
}

template <class T, class Predicate>
double fraction_where(const Grid<T>& grid, const Context& context, const Predicate& predicate) {
    return static_cast<double>(count_samples(context, grid, predicate)) / static_cast<double>(grid.size());
}

/// Takes transparent pixels as the sea. This and `mask_by_hue` set the sea to -1 and the land to 1. They
/// return false, and change nothing, if the method does not suit the image.
bool mask_by_opacity(Grid<float>& values, const Context& context) {
    const double transparent_fraction =
        fraction_where(values, context, [](float value) { return !std::isfinite(value); });
    if (transparent_fraction < min_sea_fraction || transparent_fraction == 1) return false;
    transform_samples(context, values, [](float value) { return std::isfinite(value) ? 1.0F : -1.0F; });
    return true;
}

/// Takes blue as the sea.
bool mask_by_hue(Grid<float>& values, const Image& picture, const Context& context) {
    assert(picture.width() == values.width() && picture.height() == values.height());
    constexpr int min_blueness = 16;  // Blue's margin over red, in 8-bit steps.
    const auto is_blue = [](Pixel pixel) {
        return pixel.blue >= pixel.green && pixel.blue > pixel.red + min_blueness;
    };
    const double sea_fraction = fraction_where(picture, context, is_blue);
    if (sea_fraction < min_sea_fraction || sea_fraction == 1) return false;
    parallel_for_samples(context, values, [&](int column, int row) {
        values(column, row) = is_blue(picture(column, row)) ? -1.0F : 1.0F;
    });
    return true;
}

/// Maps the darkest value to -1 and the brightest to 1, linearly.
void mask_by_brightness(Grid<float>& values, const Context& context) {
    const Range range = finite_range(values, context);
    if (range.low >= range.high) reject("It is all one shade. Paint the land white and the sea black.");
    transform_samples(context, values, [range](float value) {
        return std::isfinite(value)
                   ? static_cast<float>(2 * (value - range.low) / (range.high - range.low) - 1)
                   : -1.0F;
    });
}

/// Tries opacity, hue and brightness in turn. Returns a phrase that says which part became land.
std::string_view apply_best_mask(Dem& dem, bool is_south_first, const Context& context) {
    if (mask_by_opacity(dem.values, context)) return "the opaque part";
    if (dem.colored && dem.colors.size() > 0 && mask_by_hue(dem.values, dem.colors, context)) {
        if (is_south_first) reverse_rows(dem.values);
        return "all that is not blue";
    }
    mask_by_brightness(dem.values, context);
    return "the brighter part";
}

}  // namespace

bool is_land_mask(const Dem& dem, const Context& context) {
    if (dem.white) return true;  // Only an image has a value for white.
    const auto [low, high] = finite_range(dem.values, context);
    // A mask has values from 0 to 1, or else only the two values 0 and `high`.
    const auto is_between = [top = high](float value) { return value > 0 && value < top; };
    return low >= 0 && (high <= 1 || (low == 0 && !find_sample(context, dem.values, is_between)));
}

void convert_to_mask(Dem& dem, bool is_south_first, const Context& context) {
    // A mask has greys only along its coasts. Above this fraction of the image, the greys may be heights.
    constexpr double max_grey_fraction = 0.25;
    const std::string_view land_phrase = apply_best_mask(dem, is_south_first, context);
    constexpr float max_grey_magnitude = 0.8F;  // Values nearer to -1 or 1 are clearly sea or land.
    const double grey_fraction =
        fraction_where(dem.values, context, [](float value) { return std::abs(value) < max_grey_magnitude; });
    const std::string_view advice =
        grey_fraction > max_grey_fraction
            ? " If its greys are heights, give --input-range, such as -8000..8000."
        : dem.colored ? " If its colours are heights, give --legend."
                      : " If that is the sea, invert it.";
    dem.notes.push_back(fmt::format("It was taken as a land mask, with {} as land.{}", land_phrase, advice));
}

}  // namespace tafoni::io
