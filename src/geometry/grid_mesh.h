// Normals and a regular triangle mesh for a heightmap. Columns run east (+X), rows run south (+Z), and Y is
// up. Each square of four samples is split from north-east to south-west.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <cmath>

namespace tafoni {

/// The normal of ground that rises by `eastward` and `southward` metres a metre.
inline glm::vec3 slope_normal(float eastward, float southward) {
    const float up = 1 / std::sqrt(eastward * eastward + southward * southward + 1);
    return {-eastward * up, up, -southward * up};
}

/// The normal at a sample, by central differences. The sample must not be on the border. `spacing` is the
/// metres between samples.
inline glm::vec3 node_normal(GridView<const float> heights, int column, int row, double spacing) {
    const auto per_metre = static_cast<float>(0.5 / spacing);
    return slope_normal((heights(column + 1, row) - heights(column - 1, row)) * per_metre,
                        (heights(column, row + 1) - heights(column, row - 1)) * per_metre);
}

/// Encodes a normal for a normal map: red is east, green north and blue up.
inline Pixel normal_pixel(const glm::vec3& normal) {
    const auto channel = [](float part) {
        return static_cast<std::uint8_t>(static_cast<int>(part * 127.5F + 128));
    };
    return {channel(normal.x), channel(-normal.z), channel(normal.y), 255};
}

/// A map of `normal_pixel`s. `bordered` has one more sample all round than `out`.
void encode_normals(GridView<const float> bordered, double spacing, GridView<Pixel> out);

/// A mesh of all but the outermost samples of `bordered`, which shape its normals so that neighbouring meshes
/// shade alike along their seam. It starts at X = Z = 0, and its UVs run from 0 to 1.
Mesh grid_mesh(GridView<const float> bordered, double spacing, const Context& context);

/// The memory needed to make and write a `grid_mesh`.
double grid_mesh_bytes(Extent<int> vertices);

/// The largest vertical distance between the meshes of `coarse` and of `fine`, which has twice as many cells
/// each way.
float refinement_error(const Grid<float>& coarse, const Grid<float>& fine);

}  // namespace tafoni
