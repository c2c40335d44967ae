#include "geometry/grid_mesh.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>

namespace tafoni {

void encode_normals(GridView<const float> bordered, double spacing, GridView<Pixel> out) {
    assert(bordered.width >= out.width + 2 && bordered.height >= out.height + 2);
    for (int row = 0; row < out.height; ++row) {
        for (int column = 0; column < out.width; ++column)
            out(column, row) = normal_pixel(node_normal(bordered, column + 1, row + 1, spacing));
    }
}

Mesh grid_mesh(GridView<const float> bordered, double spacing, const Context& context) {
    const int width = bordered.width - 2;
    const int height = bordered.height - 2;
    assert(width > 0 && height > 0);
    const std::size_t vertices = static_cast<std::size_t>(width) * height;
    Mesh mesh;
    mesh.positions.resize(vertices);
    mesh.normals.resize(vertices);
    mesh.uvs.resize(vertices);
    mesh.triangles.resize(std::size_t{2} * (width - 1) * (height - 1));
    parallel_for(context, height, [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        for (int column = 0; column < width; ++column) {
            const auto here = static_cast<std::uint32_t>(index * width + column);
            mesh.positions[here] = {column * spacing, bordered(column + 1, row + 1), row * spacing};
            mesh.normals[here] = node_normal(bordered, column + 1, row + 1, spacing);
            mesh.uvs[here] = {column / (width - 1.0), row / (height - 1.0)};
            if (column + 1 == width || row + 1 == height) continue;
            const std::uint32_t south = here + width;
            const std::size_t cell = index * (width - 1) + column;
            mesh.triangles[2 * cell] = {here, south, here + 1};
            mesh.triangles[2 * cell + 1] = {here + 1, south, south + 1};
        }
    });
    return mesh;
}

double grid_mesh_bytes(Extent<int> vertices) {
    constexpr double per_vertex = 2 * sizeof(glm::vec3) + sizeof(glm::vec2) + 2 * sizeof(Triangle);
    // A writer may hold a second copy, laid out as in the file.
    return (2 * per_vertex + sizeof(float)) * vertices.width * vertices.height;
}

float refinement_error(const Grid<float>& coarse, const Grid<float>& fine) {
    assert(fine.width() < 2 * coarse.width() && fine.height() < 2 * coarse.height());
    // Fine triangles nest within coarse ones, so the two meshes are farthest apart at a fine vertex.
    float error = 0;
    for (int row = 0; row < fine.height(); ++row) {
        for (int column = 0; column < fine.width(); ++column) {
            // The midpoint of the coarse edge or diagonal through this vertex. At a coarse vertex, both terms
            // are that vertex.
            const float between = (coarse((column + 1) / 2, row / 2) + coarse(column / 2, (row + 1) / 2)) / 2;
            error = std::max(error, std::abs(fine(column, row) - between));
        }
    }
    return error;
}

}  // namespace tafoni
