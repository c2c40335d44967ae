#include "io/sketch.h"

#include <fmt/core.h>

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
Grid<float> shrunk_and_turned(const Grid<float>& grid, const Steps& steps) {
    const int width = grid.width();
    Grid<float> turned(grid.height(), steps.count);
    for (int row = 0; row < grid.height(); ++row) {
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
    }
    return turned;
}

}  // namespace

Heightfield as_sketch(Heightfield field, int samples) {
    const Extent<int> cells = {field.heights.width() - 1, field.heights.height() - 1};
    const int longer = std::max(cells.width, cells.height);
    if (longer < samples) return field;
    const double step = longer / (samples - 1.0);
    const auto covering = [&](std::int64_t old_cells) {
        return Steps{static_cast<int>((old_cells * (samples - 1) + longer - 1) / longer) + 1, 0, step};
    };
    field.heights =
        shrunk_and_turned(shrunk_and_turned(field.heights, covering(cells.width)), covering(cells.height));
    field.place.spacing *= step;
    return field;
}

Grid<float> as_world_sketch(Grid<float> map, int pixels) {
    if (map.width() <= pixels) return map;
    const auto centres = [](int from, int to, bool wraps) {
        const double step = static_cast<double>(from) / to;
        return Steps{to, (step - 1) / 2, step, wraps};
    };
    const auto mean_of = [&](float (*part)(float)) {
        Grid<float> parts(map.width(), map.height());
        std::ranges::transform(map, parts.begin(), part);
        return shrunk_and_turned(shrunk_and_turned(parts, centres(map.width(), pixels, true)),
                                 centres(map.height(), std::min(pixels / 2, map.height()), false));
    };
    // Land and sea are averaged apart, or a deep sea would eat a low coast.
    const Grid<float> dryness = mean_of([](float height) { return height > 0 ? 1.0F : 0.0F; });
    const Grid<float> land = mean_of([](float height) { return std::max(height, 0.0F); });
    Grid<float> sketch = mean_of([](float height) { return std::min(height, 0.0F); });
    for (std::size_t i = 0; i < sketch.size(); ++i) {
        const float dry = dryness.data()[i];
        float& height = sketch.data()[i];
        height = (dry > 0.5F ? land.data()[i] / dry : height / (1 - dry)) * std::abs(2 * dry - 1);
    }
    return sketch;
}

void note_if_rough(const Grid<float>& picture, int samples, std::vector<std::string>& notes) {
    constexpr int least_shrinkage = 3;
    if (std::max(picture.width(), picture.height()) < least_shrinkage * samples) return;
    std::size_t flat = 0;
    for (int row = 1; row < picture.height(); ++row) {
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
