#include "geometry/horizons.h"

#include "geometry/grid_mesh.h"
#include "geometry/primitives.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <vector>

namespace tafoni {
namespace {

/// How far a look goes, as a share of the width.
constexpr double farthest_look = 0.15;
constexpr int sky_directions = 16;
constexpr double sky_growth = 1.4;

}  // namespace

int Horizons::within(int index, int count) const {
    if (index >= 0 && index < count) return index;
    return wraps_ ? (index % count + count) % count : std::clamp(index, 0, count - 1);
}

float Horizons::height(int column, int row) const {
    const Grid<float>& heights = relief_.heights;
    return heights(within(column, heights.width()), within(row, heights.height()));
}

glm::vec3 Horizons::normal(int column, int row) const {
    const auto per_metre = static_cast<float>(0.5 / relief_.place.spacing);
    return slope_normal((height(column + 1, row) - height(column - 1, row)) * per_metre,
                        (height(column, row + 1) - height(column, row - 1)) * per_metre);
}

void Horizons::steepest_rises(int row, const glm::dvec2& direction, double growth,
                              std::span<float> rises) const {
    const Grid<float>& heights = relief_.heights;
    const int width = heights.width();
    const float* here = heights.row(row).data();
    float* steepest = rises.data();
    std::ranges::fill(rises, 0);
    for (double distance = 1; distance <= std::max(farthest_look * width, 1.0);
         distance = std::max(distance + 1, distance * growth)) {
        const glm::ivec2 step(glm::floor(direction * distance + 0.5));
        const auto per_run = static_cast<float>(1 / (glm::length(glm::dvec2(step)) * relief_.place.spacing));
        const float* there = heights.row(within(row + step.y, heights.height())).data();
        const auto look = [&](int column, int other) {
            steepest[column] = std::max(steepest[column], (there[other] - here[column]) * per_run);
        };
        // Apart from the ends, this is a plain loop that compilers vectorise.
        const int first = std::clamp(-step.x, 0, width);
        const int end = std::clamp(width - step.x, 0, width);
        for (int column = 0; column < first; ++column) look(column, within(column + step.x, width));
        for (int column = first; column < end; ++column) look(column, column + step.x);
        for (int column = end; column < width; ++column) look(column, within(column + step.x, width));
    }
}

void Horizons::open_sky(int row, std::span<float> shares) const {
    std::vector<float> rises(shares.size());
    std::ranges::fill(shares, 0);
    for (const glm::dvec2& direction : oval({1, 1}, sky_directions)) {
        steepest_rises(row, direction, sky_growth, rises);
        // The square of the cosine of the horizon's height.
        for (std::size_t i = 0; i < shares.size(); ++i)
            shares[i] += 1 / ((1 + rises[i] * rises[i]) * sky_directions);
    }
}

}  // namespace tafoni
