// Rasterizes stones from above into a relief map: a heightfield with a colour for each sample, which is later
// drawn with hill shading.
#include <tafoni/scatter/layers.h>

#include "asset/srgb.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "geometry/submeshes.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

/// A stone whose radius in pixels is below `min_rasterized_radius` only tints the pixel that it lies in, as
/// if it covered the fraction `disc_coverage` of its bounding disc.
constexpr double min_rasterized_radius = 0.7;
constexpr double disc_coverage = 0.5;
/// A stone gets the coarsest LOD with at least triangles_per_pixel * radius^2 triangles, for a radius in
/// pixels.
constexpr double triangles_per_pixel = 4;

/// Blends the linear RGB `color` into an sRGB pixel.
void blend_pixel(Pixel& pixel, const glm::vec3& color, double weight) {
    const glm::vec3 linear = math::mix(linear_rgb(pixel), color, static_cast<float>(weight));
    pixel = srgb_pixel(linear, pixel.alpha);
}

/// Draws the triangle wherever it is above the map's heights. The corners' X and Z are columns and rows, and
/// their Y is a height.
void rasterize_triangle(ReliefMap& map, const std::array<glm::dvec3, 3>& corners, const glm::vec3& color) {
    Grid<float>& heights = map.surface.heights;
    // `from_above` takes a point's X and Z.
    const auto [a, b, c] = std::array{from_above(corners[0]), from_above(corners[1]), from_above(corners[2])};
    const double area = cross(b - a, c - a);
    if (area == 0) return;
    const glm::ivec2 first = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0);
    const glm::ivec2 last = glm::min(glm::floor(glm::max(a, glm::max(b, c))),
                                     glm::dvec2(heights.width(), heights.height()) - 1.0);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const glm::dvec2 pixel_centre = {column, row};
            // Barycentric coordinates.
            const glm::dvec3 weights = glm::dvec3(cross(b - pixel_centre, c - pixel_centre),
                                                  cross(c - pixel_centre, a - pixel_centre),
                                                  cross(a - pixel_centre, b - pixel_centre)) /
                                       area;
            const double top = math::dot(weights, {corners[0].y, corners[1].y, corners[2].y});
            if (std::min({weights.x, weights.y, weights.z}) < 0 || top <= heights(column, row)) continue;
            heights(column, row) = static_cast<float>(top);
            blend_pixel(map.color(column, row), color, 1);
        }
    }
}

/// A model fits in the unit sphere, so the transform's scale is the stone's radius in metres.
void rasterize_stone(ReliefMap& map, const Transform& stone, const Model& model) {
    const Georeference& georeference = map.surface.place;
    const glm::dvec3 to_pixels = {1 / georeference.spacing, 1, 1 / georeference.spacing};
    const glm::dvec3 centre = (stone.translation - on_ground(georeference.origin)) * to_pixels;
    const double radius = stone.scale / georeference.spacing;
    const glm::vec3 color = model.levels.front().material->color;
    if (radius < min_rasterized_radius) {
        const glm::dvec2 last = glm::dvec2(map.color.width(), map.color.height()) - 1.0;
        const glm::ivec2 pixel = glm::clamp(from_above(centre) + 0.5, glm::dvec2(0), last);
        return blend_pixel(map.color(pixel.x, pixel.y), color, disc_coverage * math::pi * radius * radius);
    }
    auto level = model.levels.end() - 1;
    while (level != model.levels.begin() &&
           static_cast<double>(level->mesh->triangles.size()) < triangles_per_pixel * radius * radius)
        --level;
    const Mesh& mesh = *level->mesh;
    const glm::dmat3 rotation = math::rotation_matrix(stone.rotation) * stone.scale;
    const auto corner = [&](std::uint32_t vertex) {
        return centre + rotation * glm::dvec3(mesh.positions[vertex]) * to_pixels;
    };
    for (const auto& [a, b, c] : mesh.triangles)
        rasterize_triangle(map, {corner(a), corner(b), corner(c)}, color);
}

/// A plant's model seen from above, over -1 to 1 in X and Z. Its height is -1 where there is nothing.
/// Stamping it is far quicker than drawing each plant's hundreds of cards.
ReliefMap crown_of(const Model& model) {
    constexpr int side = 96;
    ReliefMap crown = {{{side, side, -1}}, {side, side, {}}};
    const Mesh* mesh = model.levels.front().mesh.get();
    const Material* material = model.levels.front().material.get();
    for (std::size_t i = 0; i < mesh->triangles.size(); ++i) {
        const std::size_t submesh = submesh_of(*mesh, i);
        const auto corner = [&](int index) {
            const glm::dvec3 position = mesh->positions[mesh->triangles[i][index]];
            // Cards are mostly holes, so each is drawn smaller.
            const glm::dvec3 shrunk =
                math::mix(position, glm::dvec3(mesh->positions[mesh->triangles[i][0]]), 0.25);
            return glm::dvec3((shrunk.x + 1) * side / 2 - 0.5, shrunk.y, (shrunk.z + 1) * side / 2 - 0.5);
        };
        rasterize_triangle(
            crown, {corner(0), corner(1), corner(2)},
            glm::vec3(submesh_material(*material, submesh).color) * mesh->colors[mesh->triangles[i][0]]);
    }
    return crown;
}

void stamp_crown(ReliefMap& map, const Transform& plant, const ReliefMap& crown) {
    // Hill shading at a plant's full height would leave nothing but black and white.
    constexpr double flattening = 0.3;
    Grid<float>& heights = map.surface.heights;
    const double spacing = map.surface.place.spacing;
    const glm::dvec2 centre = (from_above(plant.translation) - map.surface.place.origin) / spacing;
    const double radius = plant.scale / spacing;
    const int side = crown.color.width();
    const glm::dvec2 across = from_above(plant.rotation * glm::dvec3(1, 0, 0)) * (side / (2 * radius));
    const glm::ivec2 first = glm::max(glm::ceil(centre - radius), 0.0);
    const glm::ivec2 last =
        glm::min(glm::floor(centre + radius), glm::dvec2(heights.width(), heights.height()) - 1.0);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const glm::dvec2 offset = glm::dvec2(column, row) - centre;
            const glm::ivec2 texel =
                glm::floor(glm::dvec2(math::dot(across, offset), cross(across, offset)) + side / 2.0);
            if (std::min(texel.x, texel.y) < 0 || std::max(texel.x, texel.y) >= side) continue;
            const double height = crown.surface.heights(texel.x, texel.y);
            const double top = plant.translation.y + flattening * height * plant.scale;
            if (height <= 0 || top <= heights(column, row)) continue;
            heights(column, row) = static_cast<float>(top);
            blend_pixel(map.color(column, row), linear_rgb(crown.color(texel.x, texel.y)), 1);
        }
    }
}

}  // namespace

void add_stones(ReliefMap& map, std::span<const Stone> stones, std::span<const Model> models) {
    const StandardFloatMode mode;
    std::vector<std::optional<ReliefMap>> crowns(models.size());
    for (const Stone& stone : stones) {
        const Model& model = models[stone.model];
        if (!model.is_plant()) {
            rasterize_stone(map, stone.transform, model);
            continue;
        }
        std::optional<ReliefMap>& crown = crowns[stone.model];
        stamp_crown(map, stone.transform, crown ? *crown : crown.emplace(crown_of(model)));
    }
}

}  // namespace tafoni
