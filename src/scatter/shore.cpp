#include "scatter/shore.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::scatter {
namespace {

bool is_on_shore(const Grid<Habitat>& survey, int column, int row) {
    const auto differs = [&](int x, int z) {
        return survey(std::clamp(x, 0, survey.width() - 1), std::clamp(z, 0, survey.height() - 1)).is_wet !=
               survey(column, row).is_wet;
    };
    return differs(column - 1, row) || differs(column + 1, row) || differs(column, row - 1) ||
           differs(column, row + 1);
}

/// To the shore from a sample at each offset, if the one in the middle lies just across it.
Grid<float> stamp_of(int reach, const glm::dmat2x3& steps) {
    const double half_step = std::min(glm::length(steps[0]), glm::length(steps[1])) / 2;
    Grid<float> stamp(2 * reach + 1, 2 * reach + 1);
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column)
            stamp(column + reach, row + reach) = static_cast<float>(
                std::max(glm::length(steps * glm::dvec2(column, row)) - half_step, half_step / 2));
    }
    return stamp;
}

void press(const Grid<float>& stamp, const Grid<Habitat>& survey, const glm::ivec2& at,
           Grid<float>& distances) {
    const int reach = stamp.width() / 2;
    for (int row = std::max(at.y - reach, 0); row <= std::min(at.y + reach, survey.height() - 1); ++row) {
        for (int column = std::max(at.x - reach, 0); column <= std::min(at.x + reach, survey.width() - 1);
             ++column) {
            if (survey(column, row).is_wet == survey(at.x, at.y).is_wet) continue;
            distances(column, row) =
                std::min(distances(column, row), stamp(column - at.x + reach, row - at.y + reach));
        }
    }
}

}  // namespace

Grid<float> shore_distances(const Grid<Habitat>& survey, int reach, const glm::dmat2x3& steps) {
    const Grid<float> stamp = stamp_of(reach, steps);
    Grid<float> distances(survey.width(), survey.height(), INFINITY);
    for (int row = 0; row < survey.height(); ++row) {
        for (int column = 0; column < survey.width(); ++column) {
            if (is_on_shore(survey, column, row)) press(stamp, survey, {column, row}, distances);
        }
    }
    for (std::size_t i = 0; i < survey.size(); ++i) {
        if (survey.data()[i].is_wet) distances.data()[i] = -distances.data()[i];
    }
    return distances;
}

}  // namespace tafoni::scatter
