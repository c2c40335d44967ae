#include "fill/paint/inflation.h"

#include "asset/region.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <array>

namespace tafoni::fill {
namespace {

constexpr int poisson_cells_per_unit = 56;
/// Extra nodes beyond [-1, 1], for interpolation.
constexpr int poisson_border = 3;
constexpr int poisson_nodes = 2 * (poisson_cells_per_unit + poisson_border) + 1;
constexpr Region poisson_region = {0, 0, poisson_nodes, poisson_nodes};
constexpr int poisson_sweeps = 160;
constexpr float over_relaxation = 1.92F;

/// Solves for u by successive over-relaxation. `depths` holds each node's distance inside the shape, which is
/// negative outside. Next to the boundary, u is taken to reach 0 at the true boundary, between nodes (Gibou
/// and others, 2002).
Grid<float> solve_poisson(const Grid<float>& depths) {
    // The inverse of each node's diagonal coefficient. It is 0 outside the shape, which keeps u at 0 there.
    Grid<float> inverse_diagonals(poisson_nodes, poisson_nodes, 0);
    for_each_node(poisson_region.grown(-1), [&](int column, int row) {
        const float depth = depths(column, row);
        if (depth <= 0) return;
        float diagonal = 0;
        for (const float neighbour : {depths(column - 1, row), depths(column + 1, row),
                                      depths(column, row - 1), depths(column, row + 1)})
            diagonal += neighbour > 0 ? 1 : (depth - neighbour) / depth;
        inverse_diagonals(column, row) = 1 / diagonal;
    });
    // The source term, 4, times the square of the grid spacing.
    constexpr float source = 4.0F / (poisson_cells_per_unit * poisson_cells_per_unit);
    Grid<float> squared_heights(poisson_nodes, poisson_nodes, 0);
    // Red-black ordering, so that consecutive updates do not depend on each other.
    for (int pass = 0; pass < 2 * poisson_sweeps; ++pass) {
        for (int row = 1; row < poisson_nodes - 1; ++row) {
            for (int column = 1 + (row + pass) % 2; column < poisson_nodes - 1; column += 2) {
                float* u = &squared_heights(column, row);
                *u += over_relaxation * ((u[-1] + u[1] + u[-poisson_nodes] + u[poisson_nodes] + source) *
                                             inverse_diagonals(column, row) -
                                         *u);
            }
        }
    }
    return squared_heights;
}

/// Extends u to negative values outside the shape, at the slope that it has just inside.
void extrapolate_outside(Grid<float>& squared_heights, const Grid<float>& depths) {
    constexpr int radius = 3;
    for_each_node(poisson_region, [&](int column, int row) {
        if (depths(column, row) > 0 || depths(column, row) * poisson_cells_per_unit < -radius) return;
        // The sums of u and of depth over the nearby inside nodes, whose ratio is the slope.
        glm::vec2 sums(0);
        for (int z = std::max(row - radius, 0); z <= std::min(row + radius, poisson_nodes - 1); ++z) {
            for (int x = std::max(column - radius, 0); x <= std::min(column + radius, poisson_nodes - 1);
                 ++x) {
                if (depths(x, z) > 0) sums += glm::vec2(squared_heights(x, z), depths(x, z));
            }
        }
        if (sums.y > 0) squared_heights(column, row) = depths(column, row) * sums.x / sums.y;
    });
}

std::array<double, 4> catmull_rom_weights(double t) {
    return {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * (t * (4 - 3 * t) + 1) / 2,
            t * t * (t - 1) / 2};
}

}  // namespace

InflatedShape::InflatedShape(const Prototype& prototype) {
    if (prototype.is_ball()) return;
    Grid<float> depths(poisson_nodes, poisson_nodes);
    for_each_node(poisson_region, [&](int column, int row) {
        const glm::dvec2 point =
            glm::dvec2(glm::ivec2(column, row) - poisson_nodes / 2) / double{poisson_cells_per_unit};
        depths(column, row) = static_cast<float>(-prototype.sdf->distance(on_ground(point)));
    });
    squared_heights_ = solve_poisson(depths);
    extrapolate_outside(squared_heights_, depths);
}

double InflatedShape::height(const glm::dvec2& point) const {
    if (squared_heights_.size() == 0) return std::sqrt(std::max(1 - math::dot(point, point), 0.0));
    const glm::dvec2 grid_position = glm::clamp(point, -1.0, 1.0) * double{poisson_cells_per_unit} +
                                     double{poisson_cells_per_unit + poisson_border};
    const glm::ivec2 node(grid_position);
    const std::array x_weights = catmull_rom_weights(grid_position.x - node.x);
    const std::array z_weights = catmull_rom_weights(grid_position.y - node.y);
    double sum = 0;
    for (int i = 0; i < 16; ++i)
        sum += x_weights[i % 4] * z_weights[i / 4] * squared_heights_(node.x - 1 + i % 4, node.y - 1 + i / 4);
    return std::sqrt(std::max(sum, 0.0));
}

}  // namespace tafoni::fill
