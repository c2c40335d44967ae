#include "scatter/shore.h"

#include "core/vector_math.h"

#include <glm/vec2.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::scatter {
namespace {

/// Whether one of the sample's four neighbours differs from it in being wet or dry.
bool is_on_shore(const Grid<Habitat>& habitats, int column, int row) {
    const auto differs = [&](int x, int z) {
        return habitats(std::clamp(x, 0, habitats.width() - 1), std::clamp(z, 0, habitats.height() - 1))
                   .is_wet != habitats(column, row).is_wet;
    };
    return differs(column - 1, row) || differs(column + 1, row) || differs(column, row - 1) ||
           differs(column, row + 1);
}

/// A square kernel of distances in metres. Its centre is a sample next to the shore, and each entry is the
/// distance to that shore from the sample at that offset, assuming that it lies on the opposite side. The
/// shoreline is taken to pass half a step from the centre.
Grid<float> shore_kernel(int radius, const glm::dmat2x3& steps) {
    const double half_step = std::min(math::length(steps[0]), math::length(steps[1])) / 2;
    Grid<float> kernel(2 * radius + 1, 2 * radius + 1);
    for (int row = -radius; row <= radius; ++row) {
        for (int column = -radius; column <= radius; ++column)
            kernel(column + radius, row + radius) = static_cast<float>(
                std::max(math::length(steps * glm::dvec2(column, row)) - half_step, half_step / 2));
    }
    return kernel;
}

/// Lowers the distances of the samples around `centre` that lie on the other side of the shore.
void splat_shore_kernel(const Grid<float>& kernel, const Grid<Habitat>& habitats, const glm::ivec2& centre,
                        Grid<float>& distances) {
    const int radius = kernel.width() / 2;
    for (int row = std::max(centre.y - radius, 0); row <= std::min(centre.y + radius, habitats.height() - 1);
         ++row) {
        for (int column = std::max(centre.x - radius, 0);
             column <= std::min(centre.x + radius, habitats.width() - 1); ++column) {
            if (habitats(column, row).is_wet == habitats(centre.x, centre.y).is_wet) continue;
            distances(column, row) =
                std::min(distances(column, row), kernel(column - centre.x + radius, row - centre.y + radius));
        }
    }
}

}  // namespace

Grid<float> shore_distances(const Grid<Habitat>& habitats, int radius, const glm::dmat2x3& steps) {
    assert(radius >= 0);
    // Splat a kernel of distances around every sample on the shore, and keep the minimum.
    const Grid<float> kernel = shore_kernel(radius, steps);
    Grid<float> distances(habitats.width(), habitats.height(), INFINITY);
    for (int row = 0; row < habitats.height(); ++row) {
        for (int column = 0; column < habitats.width(); ++column) {
            if (is_on_shore(habitats, column, row))
                splat_shore_kernel(kernel, habitats, {column, row}, distances);
        }
    }
    for (std::size_t i = 0; i < habitats.size(); ++i) {
        if (habitats.data()[i].is_wet) distances.data()[i] = -distances.data()[i];
    }
    return distances;
}

}  // namespace tafoni::scatter
