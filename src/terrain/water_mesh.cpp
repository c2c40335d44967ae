#include "terrain/water_mesh.h"

#include "core/work.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace tafoni::terrain {
namespace {

/// North-west, south-west, north-east and south-east.
using Corners = std::array<float, 4>;

std::optional<Corners> cell_water(GridView<const float> ground, GridView<const float> levels, int column,
                                  int row) {
    const auto at = [&](GridView<const float> grid, int corner) {
        return grid(column + corner / 2, row + corner % 2);
    };
    float lowest = INFINITY;
    for (int corner = 0; corner < 4; ++corner)
        lowest = at(levels, corner) < lowest ? at(levels, corner) : lowest;
    if (lowest == INFINITY) return std::nullopt;
    Corners corners{};
    for (int corner = 0; corner < 4; ++corner) {
        corners[corner] =
            std::isnan(at(levels, corner)) ? std::min(lowest, at(ground, corner)) : at(levels, corner);
    }
    return corners;
}

void add_quad(Mesh& mesh, const Corners& heights, int first, int end, int row, double spacing) {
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

Mesh water_mesh(GridView<const float> ground, GridView<const float> levels, double spacing,
                const Context& context) {
    Mesh mesh;
    for (int row = 0; row + 1 < ground.height; ++row) {
        throw_if_stopped(context);
        for (int column = 0; column + 1 < ground.width;) {
            const int first = column;
            const std::optional<Corners> corners = cell_water(ground, levels, column++, row);
            if (!corners) continue;
            // A run of level cells is one quad.
            const bool level = std::ranges::count(*corners, corners->front()) == 4;
            while (level && column + 1 < ground.width && cell_water(ground, levels, column, row) == corners)
                ++column;
            add_quad(mesh, *corners, first, column, row, spacing);
        }
    }
    return mesh;
}

}  // namespace tafoni::terrain
