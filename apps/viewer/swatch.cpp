#include "viewer/swatch.h"

#include "product/ground_textures.h"

namespace tafoni::viewer {
namespace {

constexpr int most_swatch_vertices = 320;  ///< Along a side.

/// Its normals all point up, since the normal map has the whole of each slope.
Mesh displaced_tile(const Heightfield& relief) {
    const glm::ivec2 pixels = {relief.heights.width(), relief.heights.height()};
    const glm::ivec2 vertices = glm::clamp(pixels, 2, most_swatch_vertices);
    Mesh mesh;
    for (int row = 0; row < vertices.y; ++row) {
        for (int column = 0; column < vertices.x; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(vertices - 1);
            const glm::ivec2 pixel = glm::min(glm::ivec2(uv * glm::vec2(pixels)), pixels - 1);
            const glm::vec2 place = uv * glm::vec2(pixels) * static_cast<float>(relief.place.spacing);
            const auto index = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.emplace_back(place.x, relief.heights(pixel.x, pixel.y), place.y);
            mesh.uvs.push_back(uv);
            if (row == 0 || column == 0) continue;
            const std::uint32_t above = index - vertices.x;
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{above - 1, index - 1, above}, {above, index - 1, index}});
        }
    }
    mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
    mesh.tangents.assign(mesh.positions.size(), {1, 0, 0, 1});
    return mesh;
}

}  // namespace

Scene swatch_of(const TextureSet& maps) {
    const Material material = {.name = "swatch",
                               .albedo = std::make_shared<const Image>(maps.color),
                               .normal = std::make_shared<const Image>(maps.normal),
                               .orm = std::make_shared<const Image>(packed_orm(maps)),
                               .alpha_cutoff = 0.5,
                               .is_two_sided = true};
    return {{{"swatch", std::make_shared<const Mesh>(displaced_tile(maps.relief)),
              std::make_shared<const Material>(material)}}};
}

}  // namespace tafoni::viewer
