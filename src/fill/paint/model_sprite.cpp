#include "fill/paint/model_sprite.h"

#include "asset/srgb.h"
#include "geometry/meshes.h"
#include "geometry/texels.h"

namespace tafoni::fill {
namespace {

constexpr int sprite_pixels = 384;

/// Prepares a top view for the UV-space rasteriser: keeps the upward-facing triangles, sorts them from low to
/// high so that the highest is drawn last, and replaces the UVs with X and Z.
Mesh upward_faces(Mesh mesh) {
    std::erase_if(mesh.triangles,
                  [&](const Triangle& triangle) { return area_normal(mesh, triangle).y <= 0; });
    std::ranges::stable_sort(mesh.triangles, {},
                             [&](const Triangle& triangle) { return mesh.positions[triangle[0]].y; });
    mesh.uvs.clear();
    for (const glm::vec3& position : mesh.positions)
        mesh.uvs.push_back(glm::vec2(position.x, position.z) / 2.0F + 0.5F);
    return mesh;
}

/// The material's colour and roughness, and the height, at the barycentric `weights` of a triangle.
MapTexel shade_model_point(const Mesh& mesh, const Material& material, const Triangle& triangle,
                           const glm::vec3& weights) {
    const auto read = [&](const Image& map) {
        const glm::ivec2 size = {map.width(), map.height()};
        const glm::ivec2 pixel = glm::clamp(
            glm::ivec2(interpolate(mesh.uvs, triangle, weights) * glm::vec2(size)), glm::ivec2(0), size - 1);
        return map(pixel.x, pixel.y);
    };
    MapTexel texel = {material.color, std::max(interpolate(mesh.positions, triangle, weights).y, 0.0F),
                      material.roughness};
    if (material.albedo && !mesh.uvs.empty()) texel.color *= linear_rgb(read(*material.albedo));
    if (material.orm && !mesh.uvs.empty())
        texel.roughness *= static_cast<float>(read(*material.orm).green) / 255;
    return texel;
}

}  // namespace

ModelSprite::ModelSprite(const Model::Level& model) : texels_(sprite_pixels, sprite_pixels, {{}, NAN, 0}) {
    const Mesh projected = upward_faces(*model.mesh);
    // Rasterise: a texel's owner is the index of the triangle that covers it.
    const Grid<std::uint32_t> owners = texel_owners(projected, sprite_pixels);
    for (int row = 0; row < sprite_pixels; ++row) {
        for (int column = 0; column < sprite_pixels; ++column) {
            if (owners(column, row) == no_owner) continue;
            const Triangle& triangle = projected.triangles[owners(column, row)];
            // A sliver may own a texel whose centre it misses, so the barycentric weights are clamped.
            const glm::vec3 weights =
                glm::max(UvTriangle(projected, triangle)
                             .barycentrics((glm::vec2(column, row) + 0.5F) / float{sprite_pixels}),
                         0.0F);
            texels_(column, row) = shade_model_point(*model.mesh, *model.material, triangle,
                                                     weights / (weights.x + weights.y + weights.z));
        }
    }
}

std::optional<MapTexel> ModelSprite::at(const glm::dvec2& local) const {
    const glm::vec2 position =
        glm::clamp((local + 1.0) * (sprite_pixels / 2.0) - 0.5, 0.0, sprite_pixels - 1.001);
    const glm::ivec2 first = position;
    // Texels outside the silhouette are left out, and the weights of the others are renormalised.
    MapTexel sum = {{}, 0, 0};
    float total = 0;
    for (const glm::ivec2& corner : {first, first + glm::ivec2(1, 0), first + glm::ivec2(0, 1), first + 1}) {
        const MapTexel& texel = texels_(corner.x, corner.y);
        if (std::isnan(texel.height)) continue;
        const glm::vec2 axis_weights = 1.0F - glm::abs(position - glm::vec2(corner));
        const float weight = axis_weights.x * axis_weights.y;
        sum = {sum.color + texel.color * weight, sum.height + texel.height * weight,
               sum.roughness + texel.roughness * weight};
        total += weight;
    }
    if (total < 0.5F) return std::nullopt;
    return MapTexel{sum.color / total, sum.height / total, sum.roughness / total};
}

}  // namespace tafoni::fill
