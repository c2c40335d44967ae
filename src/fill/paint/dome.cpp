#include "fill/paint/dome.h"

#include "asset/region.h"
#include "geometry/outlines.h"

#include <glm/geometric.hpp>

#include <array>

namespace tafoni::fill {
namespace {

constexpr int cells_per_unit = 56;
/// Nodes beyond the unit square, for interpolation.
constexpr int border = 3;
constexpr int nodes = 2 * (cells_per_unit + border) + 1;
constexpr Region all_nodes = {0, 0, nodes, nodes};
constexpr int sweeps = 160;
constexpr float over_relaxation = 1.92F;

/// By over-relaxation. Next to the edge, u is taken to reach 0 where the edge really is (Gibou and others,
/// 2002).
Grid<float> solve(const Grid<float>& depths) {
    Grid<float> weights(nodes, nodes, 0);
    for_each_node(all_nodes.grown(-1), [&](int column, int row) {
        const float own = depths(column, row);
        if (own <= 0) return;
        float diagonal = 0;
        for (const float next : {depths(column - 1, row), depths(column + 1, row), depths(column, row - 1),
                                 depths(column, row + 1)})
            diagonal += next > 0 ? 1 : (own - next) / own;
        weights(column, row) = 1 / diagonal;
    });
    constexpr float load = 4.0F / (cells_per_unit * cells_per_unit);
    Grid<float> squares(nodes, nodes, 0);
    // Alternate nodes do not wait for each other.
    for (int pass = 0; pass < 2 * sweeps; ++pass) {
        for (int row = 1; row < nodes - 1; ++row) {
            for (int column = 1 + (row + pass) % 2; column < nodes - 1; column += 2) {
                float* u = &squares(column, row);
                *u += over_relaxation *
                      ((u[-1] + u[1] + u[-nodes] + u[nodes] + load) * weights(column, row) - *u);
            }
        }
    }
    return squares;
}

/// Carries u on below 0 outside, at the slope that it has just inside.
void extend(Grid<float>& squares, const Grid<float>& depths) {
    constexpr int reach = 3;
    for_each_node(all_nodes, [&](int column, int row) {
        if (depths(column, row) > 0 || depths(column, row) * cells_per_unit < -reach) return;
        glm::vec2 sums(0);
        for (int z = std::max(row - reach, 0); z <= std::min(row + reach, nodes - 1); ++z) {
            for (int x = std::max(column - reach, 0); x <= std::min(column + reach, nodes - 1); ++x) {
                if (depths(x, z) > 0) sums += glm::vec2(squares(x, z), depths(x, z));
            }
        }
        if (sums.y > 0) squares(column, row) = depths(column, row) * sums.x / sums.y;
    });
}

std::array<double, 4> catmull_rom(double t) {
    return {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * (t * (4 - 3 * t) + 1) / 2,
            t * t * (t - 1) / 2};
}

}  // namespace

Dome::Dome(const Prototype& prototype) {
    if (prototype.is_round()) return;
    Grid<float> depths(nodes, nodes);
    for_each_node(all_nodes, [&](int column, int row) {
        const glm::dvec2 point = glm::dvec2(glm::ivec2(column, row) - nodes / 2) / double{cells_per_unit};
        depths(column, row) = static_cast<float>(-prototype.solid->distance(on_ground(point)));
    });
    squares_ = solve(depths);
    extend(squares_, depths);
}

double Dome::height(const glm::dvec2& point) const {
    if (squares_.size() == 0) return std::sqrt(std::max(1 - glm::dot(point, point), 0.0));
    const glm::dvec2 place =
        glm::clamp(point, -1.0, 1.0) * double{cells_per_unit} + double{cells_per_unit + border};
    const glm::ivec2 node(place);
    const std::array across = catmull_rom(place.x - node.x);
    const std::array down = catmull_rom(place.y - node.y);
    double sum = 0;
    for (int i = 0; i < 16; ++i)
        sum += across[i % 4] * down[i / 4] * squares_(node.x - 1 + i % 4, node.y - 1 + i / 4);
    return std::sqrt(std::max(sum, 0.0));
}

}  // namespace tafoni::fill
