#include "asset/tent_filter.h"

#include "asset/bands.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

Grid<float> filter_and_transpose(const Grid<float>& grid, const TentAxis& axis, const Context& context) {
    const int width = grid.width();
    Grid<float> transposed(grid.height(), axis.count);
    const auto filter_row = [&](int row) {
        for (int index = 0; index < axis.count; ++index) {
            const double centre = axis.first + index * axis.step;
            double sum = 0;
            double weights = 0;
            for (auto i = static_cast<int>(std::ceil(centre - axis.radius)); i < centre + axis.radius; ++i) {
                const double weight = axis.radius - std::abs(i - centre);
                sum += weight * grid(axis.wraps ? (i + width) % width : std::clamp(i, 0, width - 1), row);
                weights += weight;
            }
            transposed(row, index) = static_cast<float>(sum / weights);
        }
    };
    for_each_band(context, region_of(grid), [&](const Region& band) {
        for (auto row = static_cast<int>(band.z); row <= band.last_z(); ++row) filter_row(row);
    });
    return transposed;
}

}  // namespace

Grid<float> tent_filtered(const Grid<float>& grid, const TentAxis& across, const TentAxis& down,
                          const Context& context) {
    return filter_and_transpose(filter_and_transpose(grid, across, context), down, context);
}

}  // namespace tafoni
