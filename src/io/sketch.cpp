#include "io/sketch.h"

#include <fmt/core.h>

#include "asset/bands.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

/// Where the new samples lie among the old.
struct Steps {
    int count;
    double first;
    double step;
    bool wraps = false;
};

/// Averages each row under a tent that reaches the next new sample. Rows become columns, so two passes shrink
/// both ways.
Grid<float> shrunk_and_turned(const Grid<float>& grid, const Steps& steps, const Context& context) {
    const int width = grid.width();
    Grid<float> turned(grid.height(), steps.count);
    const auto shrink_row = [&](int row) {
        for (int index = 0; index < steps.count; ++index) {
            const double centre = steps.first + index * steps.step;
            double sum = 0;
            double weights = 0;
            for (auto i = static_cast<int>(std::ceil(centre - steps.step)); i < centre + steps.step; ++i) {
                const double weight = steps.step - std::abs(i - centre);
                sum += weight * grid(steps.wraps ? (i + width) % width : std::clamp(i, 0, width - 1), row);
                weights += weight;
            }
            turned(row, index) = static_cast<float>(sum / weights);
        }
    };
    for_each_band(context, region_of(grid), [&](const Region& band) {
        for (auto row = static_cast<int>(band.z); row <= band.last_z(); ++row) shrink_row(row);
    });
    return turned;
}

Grid<float> shrunk(const Grid<float>& grid, const Steps& across, const Steps& down, const Intake& intake) {
    intake.require_room(1.0 * sizeof(float) * across.count * (grid.height() + down.count));
    return shrunk_and_turned(shrunk_and_turned(grid, across, intake.context), down, intake.context);
}

}  // namespace

Heightfield as_sketch(Heightfield field, int samples, const Intake& intake) {
    const Extent<int> cells = {field.heights.width() - 1, field.heights.height() - 1};
    const int longer = std::max(cells.width, cells.height);
    if (longer < samples) return field;
    const double step = longer / (samples - 1.0);
    const auto covering = [&](std::int64_t old_cells) {
        return Steps{static_cast<int>((old_cells * (samples - 1) + longer - 1) / longer) + 1, 0, step};
    };
    field.heights = shrunk(field.heights, covering(cells.width), covering(cells.height), intake);
    field.place.spacing *= step;
    return field;
}

Grid<float> as_world_sketch(Grid<float> mask, int pixels, const Intake& intake) {
    if (mask.width() <= pixels) return mask;
    const auto centres = [](int from, int to, bool wraps) {
        const double step = static_cast<double>(from) / to;
        return Steps{to, (step - 1) / 2, step, wraps};
    };
    return shrunk(mask, centres(mask.width(), pixels, true),
                  centres(mask.height(), std::min(pixels / 2, mask.height()), false), intake);
}

void note_if_rough(const Grid<float>& picture, int samples, std::vector<std::string>& notes,
                   const Context& context) {
    constexpr int least_shrinkage = 3;
    if (std::max(picture.width(), picture.height()) < least_shrinkage * samples) return;
    std::size_t flat = 0;
    for (int row = 1; row < picture.height(); ++row) {
        throw_if_stopped(context);
        for (int column = 1; column < picture.width(); ++column) {
            const float here = picture(column, row);
            flat += here == picture(column - 1, row) && here == picture(column, row - 1) ? 1 : 0;
        }
    }
    if (2 * flat <= picture.size()) return;
    notes.push_back(fmt::format(
        "Its shapes are kept to the pixel. If it is a rough painting, --sketch {} gives it natural ones.",
        samples));
}

}  // namespace tafoni::io
