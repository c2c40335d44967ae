#include "geometry/star_mesh.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <cassert>
#include <map>

namespace tafoni {

Mesh cube_sphere(int steps) {
    assert(steps >= 1);
    std::vector<float> face_coordinates(steps + 1);
    for (int i = 0; i <= steps; ++i)
        face_coordinates[i] = static_cast<float>(math::tan(math::pi / 4 * (2 * i - steps) / steps));
    Mesh mesh;
    mesh.positions.reserve(6 * steps * steps + 2);
    mesh.triangles.reserve(12 * steps * steps);
    // Faces 0 to 2 are +X, +Y and +Z, and 3 to 5 their opposites, which swap column and row to face outwards.
    // Vertices on a face's border are shared, by their integer position on the cube.
    std::map<std::array<int, 3>, std::uint32_t> on_borders;
    const auto vertex_at = [&](int face, int column, int row) {
        std::array<int, 3> node{};
        node[face % 3] = face < 3 ? steps : 0;
        node[(face + 1) % 3] = face < 3 ? column : row;
        node[(face + 2) % 3] = face < 3 ? row : column;
        std::uint32_t number = mesh.positions.size();
        if (std::min(column, row) == 0 || std::max(column, row) == steps)
            number = on_borders.try_emplace(node, number).first->second;
        if (number == mesh.positions.size())
            mesh.positions.push_back(math::normalize(
                glm::vec3(face_coordinates[node[0]], face_coordinates[node[1]], face_coordinates[node[2]])));
        return number;
    };
    Grid<std::uint32_t> nodes(steps + 1, steps + 1);
    for (int face = 0; face < 6; ++face) {
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const std::uint32_t here = nodes(column, row) = vertex_at(face, column, row);
                if (row == 0 || column == 0) continue;
                const std::uint32_t across = nodes(column - 1, row - 1);
                mesh.triangles.push_back({across, nodes(column, row - 1), here});
                mesh.triangles.push_back({across, here, nodes(column - 1, row)});
            }
        }
    }
    return mesh;
}

}  // namespace tafoni
