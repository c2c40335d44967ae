#include "fill/paint/portrait.h"

#include "asset/srgb.h"
#include "geometry/meshes.h"
#include "geometry/texels.h"

namespace tafoni::fill {
namespace {

constexpr int pixels = 384;

/// The faces that look up, highest last, with their X and Z as UVs.
Mesh from_the_sky(Mesh mesh) {
    std::erase_if(mesh.triangles,
                  [&](const Triangle& triangle) { return area_normal(mesh, triangle).y <= 0; });
    std::ranges::stable_sort(mesh.triangles, {},
                             [&](const Triangle& triangle) { return mesh.positions[triangle[0]].y; });
    mesh.uvs.clear();
    for (const glm::vec3& position : mesh.positions)
        mesh.uvs.push_back(glm::vec2(position.x, position.z) / 2.0F + 0.5F);
    return mesh;
}

Texel texel_at(const Mesh& mesh, const Material& material, const Triangle& triangle,
               const glm::vec3& weights) {
    const auto blend = [&](const auto& values) {
        return values[triangle[0]] * weights.x + values[triangle[1]] * weights.y +
               values[triangle[2]] * weights.z;
    };
    const auto read = [&](const Image& map) {
        const glm::ivec2 size = {map.width(), map.height()};
        const glm::ivec2 at =
            glm::clamp(glm::ivec2(blend(mesh.uvs) * glm::vec2(size)), glm::ivec2(0), size - 1);
        return map(at.x, at.y);
    };
    Texel texel = {material.color, std::max(blend(mesh.positions).y, 0.0F), material.roughness};
    if (material.albedo && !mesh.uvs.empty()) texel.color *= light_of(read(*material.albedo));
    if (material.orm && !mesh.uvs.empty())
        texel.roughness *= static_cast<float>(read(*material.orm).green) / 255;
    return texel;
}

}  // namespace

Portrait::Portrait(const Model::Level& model) : texels_(pixels, pixels, {{}, NAN, 0}) {
    const Mesh seen = from_the_sky(*model.mesh);
    const Grid<std::uint32_t> owners = texel_owners(seen, pixels);
    for (int row = 0; row < pixels; ++row) {
        for (int column = 0; column < pixels; ++column) {
            if (owners(column, row) == no_owner) continue;
            const Triangle& triangle = seen.triangles[owners(column, row)];
            // A sliver may own a texel whose middle it misses.
            const glm::vec3 weights =
                glm::max(weights_at(seen, triangle, (glm::vec2(column, row) + 0.5F) / float{pixels}), 0.0F);
            texels_(column, row) = texel_at(*model.mesh, *model.material, triangle,
                                            weights / (weights.x + weights.y + weights.z));
        }
    }
}

std::optional<Texel> Portrait::at(const glm::dvec2& local) const {
    const glm::vec2 at = glm::clamp((local + 1.0) * (pixels / 2.0) - 0.5, 0.0, pixels - 1.001);
    const glm::ivec2 first = at;
    Texel sum = {{}, 0, 0};
    float total = 0;
    for (const glm::ivec2& corner : {first, first + glm::ivec2(1, 0), first + glm::ivec2(0, 1), first + 1}) {
        const Texel& texel = texels_(corner.x, corner.y);
        if (std::isnan(texel.height)) continue;
        const glm::vec2 near = 1.0F - glm::abs(at - glm::vec2(corner));
        const float weight = near.x * near.y;
        sum = {sum.color + texel.color * weight, sum.height + texel.height * weight,
               sum.roughness + texel.roughness * weight};
        total += weight;
    }
    if (total < 0.5F) return std::nullopt;
    return Texel{sum.color / total, sum.height / total, sum.roughness / total};
}

}  // namespace tafoni::fill
