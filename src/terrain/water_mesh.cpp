#include "terrain/water_mesh.h"

#include "core/work.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <optional>

namespace tafoni::terrain {
namespace {

/// The heights of a quad's north-west, south-west, north-east and south-east corners.
using QuadHeights = std::array<float, 4>;

/// The water heights of a cell, if any corner is wet. Dry corners take the lowest wet corner's height, but
/// never rise above the ground.
std::optional<QuadHeights> cell_water(GridView<const float> ground, GridView<const float> surface, int column,
                                      int row) {
    const auto corner_value = [&](GridView<const float> grid, int corner) {
        return grid(column + corner / 2, row + corner % 2);
    };
    float lowest = INFINITY;
    // A dry corner's NaN fails the comparison, and so is skipped.
    for (int corner = 0; corner < 4; ++corner)
        lowest = corner_value(surface, corner) < lowest ? corner_value(surface, corner) : lowest;
    if (lowest == INFINITY) return std::nullopt;
    QuadHeights corners{};
    for (int corner = 0; corner < 4; ++corner) {
        corners[corner] = std::isnan(corner_value(surface, corner))
                              ? std::min(lowest, corner_value(ground, corner))
                              : corner_value(surface, corner);
    }
    return corners;
}

/// Adds one quad over the cells of `row` from column `first` up to, but not including, `end`.
void add_water_quad(Mesh& mesh, const QuadHeights& heights, int first, int end, int row, double spacing) {
    const auto start = static_cast<std::uint32_t>(mesh.positions.size());
    for (int corner = 0; corner < 4; ++corner) {
        mesh.positions.emplace_back((corner < 2 ? first : end) * spacing, heights[corner],
                                    (row + corner % 2) * spacing);
        mesh.normals.emplace_back(0, 1, 0);
    }
    mesh.triangles.push_back({start, start + 1, start + 2});
    mesh.triangles.push_back({start + 2, start + 1, start + 3});
}

}  // namespace

Mesh water_mesh(GridView<const float> ground, GridView<const float> surface, double spacing,
                const Context& context) {
    assert(ground.width == surface.width && ground.height == surface.height);
    Mesh mesh;
    for (int row = 0; row + 1 < ground.height; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column + 1 < ground.width;) {
            const int first = column;
            const std::optional<QuadHeights> corners = cell_water(ground, surface, column++, row);
            if (!corners) continue;
            // A run of flat cells at one height merges into one quad.
            const bool is_flat = std::ranges::count(*corners, corners->front()) == 4;
            while (is_flat && column + 1 < ground.width &&
                   cell_water(ground, surface, column, row) == corners)
                ++column;
            add_water_quad(mesh, *corners, first, column, row, spacing);
        }
    }
    return mesh;
}

std::shared_ptr<const Material> water_material() {
    return std::make_shared<const Material>(
        Material{.name = "water", .color = {0.012F, 0.06F, 0.11F, 0.55F}, .roughness = 0.08F});
}

}  // namespace tafoni::terrain
