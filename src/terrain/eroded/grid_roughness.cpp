#include "terrain/eroded/grid_roughness.h"

#include <tafoni/core/bounds.h>

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// What halving the spacing does to the error, from the smoothest land to the roughest.
constexpr Range shrinkings = {0.25, 0.7};
/// Detail for each unit of predicted error over slope. More would match real slopes no better, and add to the
/// error.
constexpr double detail_per_error = 9.7;
constexpr Range details = {0.2, 3};

/// The grid, carried on past its edges with its slopes.
float extended(const Grid<float>& grid, int x, int z) {
    const int edge_x = std::clamp(x, 0, grid.width() - 1);
    const int edge_z = std::clamp(z, 0, grid.height() - 1);
    if (edge_x == x && edge_z == z) return grid(x, z);
    return 2 * grid(edge_x, edge_z) - grid(std::clamp(2 * edge_x - x, 0, grid.width() - 1),
                                           std::clamp(2 * edge_z - z, 0, grid.height() - 1));
}

/// How far the four-point rule misses a node from those `step` and three times that away, along both axes.
float miss(const Grid<float>& grid, int x, int z, int step) {
    const auto along = [&](int dx, int dz) {
        const float inner = extended(grid, x - dx, z - dz) + extended(grid, x + dx, z + dz);
        const float outer = extended(grid, x - 3 * dx, z - 3 * dz) + extended(grid, x + 3 * dx, z + 3 * dz);
        return std::abs(grid(x, z) - (9 * inner - outer) / 16);
    };
    return along(step, 0) + along(0, step);
}

float rise(const Grid<float>& grid, int x, int z) {
    const auto to = [&](int dx, int dz) { return std::abs(extended(grid, x + dx, z + dz) - grid(x, z)); };
    return (to(1, 0) + to(-1, 0) + to(0, 1) + to(0, -1)) / 2;
}

/// A binomial filter five nodes wide.
void smooth(Grid<float>& values) {
    for (const auto& [dx, dz] : {std::pair{1, 0}, {1, 0}, {0, 1}, {0, 1}}) {
        const Grid<float> before = values;
        for (int z = 0; z < values.height(); ++z) {
            for (int x = 0; x < values.width(); ++x) {
                const float sides =
                    before(std::max(x - dx, 0), std::max(z - dz, 0)) +
                    before(std::min(x + dx, values.width() - 1), std::min(z + dz, values.height() - 1));
                values(x, z) = before(x, z) / 2 + sides / 4;
            }
        }
    }
}

}  // namespace

Grid<float> grid_roughness(const Grid<float>& heights) {
    Grid<float> misses(heights.width(), heights.height());
    Grid<float> rises(heights.width(), heights.height());
    double near = 0;
    double far = 0;
    for (int z = 0; z < heights.height(); ++z) {
        for (int x = 0; x < heights.width(); ++x) {
            misses(x, z) = miss(heights, x, z, 1);
            rises(x, z) = rise(heights, x, z);
            near += misses(x, z);
            far += miss(heights, x, z, 2);
        }
    }
    smooth(misses);
    smooth(rises);
    const double shrinking =
        far > 0 ? std::clamp(near / far, shrinkings.low, shrinkings.high) : shrinkings.low;
    std::transform(
        misses.begin(), misses.end(), rises.begin(), misses.begin(), [&](float missed, float risen) {
            const double detail = risen > 0 ? detail_per_error * shrinking * shrinking * missed / risen : 0;
            return static_cast<float>(std::clamp(detail, details.low, details.high));
        });
    return misses;
}

}  // namespace tafoni::terrain
