#include "io/sketch.h"

#include <fmt/format.h>

#include "asset/tent_filter.h"
#include "core/work.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

Grid<float> downsample_tent(const Grid<float>& grid, const TentAxis& across, const TentAxis& down,
                            const ReadState& state) {
    state.check_budget(1.0 * sizeof(float) * across.count * (grid.height() + down.count));
    return tent_filtered(grid, across, down, state.context);
}

}  // namespace

Heightfield as_sketch(Heightfield field, int samples, const ReadState& state) {
    const Extent<int> cells = {field.heights.width() - 1, field.heights.height() - 1};
    const int longer_side = std::max(cells.width, cells.height);
    if (longer_side < samples) return field;
    const double step = longer_side / (samples - 1.0);
    // Enough new samples to cover the axis: ceil(old_cells / step) + 1, computed in integers.
    const auto covering = [&](std::int64_t old_cells) {
        return TentAxis{static_cast<int>((old_cells * (samples - 1) + longer_side - 1) / longer_side) + 1, 0,
                        step, step};
    };
    field.heights = downsample_tent(field.heights, covering(cells.width), covering(cells.height), state);
    field.place.spacing *= step;
    return field;
}

Grid<float> as_planet_sketch(Grid<float> mask, int pixels, const ReadState& state) {
    if (mask.width() <= pixels) return mask;
    // A planet map's samples are pixel centres, and its longitude wraps.
    const auto centres = [](int from, int to, bool wraps) {
        const double step = static_cast<double>(from) / to;
        return TentAxis{.count = to, .first = (step - 1) / 2, .step = step, .radius = step, .wraps = wraps};
    };
    return downsample_tent(mask, centres(mask.width(), pixels, true),
                           centres(mask.height(), std::min(pixels / 2, mask.height()), false), state);
}

void suggest_sketch(const Grid<float>& picture, int samples, std::string_view remedy,
                    std::vector<std::string>& notes, const Context& context) {
    constexpr int min_reduction = 3;
    if (std::max(picture.width(), picture.height()) < min_reduction * samples) return;
    std::size_t flat_pixels = 0;
    for (int row = 1; row < picture.height(); ++row) {
        throw_if_stopped(context);
        for (int column = 1; column < picture.width(); ++column) {
            const float here = picture(column, row);
            flat_pixels += here == picture(column - 1, row) && here == picture(column, row - 1) ? 1 : 0;
        }
    }
    if (2 * flat_pixels <= picture.size()) return;
    notes.push_back(fmt::format(
        "Its shapes are kept to the pixel. If it is a rough painting, {} gives it natural ones.", remedy));
}

}  // namespace tafoni::io
