// Stones as a map shows them from above.
#include <tafoni/scatter/layers.h>

#include "asset/srgb.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "geometry/outlines.h"

#include <glm/gtc/quaternion.hpp>

namespace tafoni {
namespace {

/// A stone with a radius of fewer pixels only tints the one that it lies in, by this share of its disc.
constexpr double least_drawn_radius = 0.7;
constexpr double disc_share = 0.5;
constexpr double triangles_per_pixel = 4;

void tint(Pixel& pixel, const glm::vec3& color, double share) {
    const glm::vec3 light = math::mix(light_of(pixel), color, static_cast<float>(share));
    pixel = {linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b), pixel.alpha};
}

/// The corners' X and Z are columns and rows, and their Y is a height.
void raise(ReliefMap& map, const std::array<glm::dvec3, 3>& corners, const glm::vec3& color) {
    Grid<float>& heights = map.surface.heights;
    const auto [a, b, c] = std::array{from_above(corners[0]), from_above(corners[1]), from_above(corners[2])};
    const double area = cross(b - a, c - a);
    if (area == 0) return;
    const glm::ivec2 first = glm::max(glm::ceil(glm::min(a, glm::min(b, c))), 0.0);
    const glm::ivec2 last = glm::min(glm::floor(glm::max(a, glm::max(b, c))),
                                     glm::dvec2(heights.width(), heights.height()) - 1.0);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const glm::dvec2 at = {column, row};
            const glm::dvec3 weights =
                glm::dvec3(cross(b - at, c - at), cross(c - at, a - at), cross(a - at, b - at)) / area;
            const double top = glm::dot(weights, {corners[0].y, corners[1].y, corners[2].y});
            if (std::min({weights.x, weights.y, weights.z}) < 0 || top <= heights(column, row)) continue;
            heights(column, row) = static_cast<float>(top);
            tint(map.color(column, row), color, 1);
        }
    }
}

void draw(ReliefMap& map, const Transform& stone, const Model& model) {
    const Georeference& place = map.surface.place;
    const glm::dvec3 to_pixels = {1 / place.spacing, 1, 1 / place.spacing};
    const glm::dvec3 centre = (stone.translation - on_ground(place.origin)) * to_pixels;
    const double radius = stone.scale / place.spacing;
    const glm::vec3 color = model.levels.front().material->color;
    if (radius < least_drawn_radius) {
        const glm::dvec2 last = glm::dvec2(map.color.width(), map.color.height()) - 1.0;
        const glm::ivec2 pixel = glm::clamp(from_above(centre) + 0.5, glm::dvec2(0), last);
        return tint(map.color(pixel.x, pixel.y), color, disc_share * math::pi * radius * radius);
    }
    auto level = model.levels.end() - 1;
    while (level != model.levels.begin() &&
           static_cast<double>(level->mesh->triangles.size()) < triangles_per_pixel * radius * radius)
        --level;
    const Mesh& mesh = *level->mesh;
    const glm::dmat3 turn = glm::mat3_cast(stone.rotation) * stone.scale;
    const auto corner = [&](std::uint32_t vertex) {
        return centre + turn * glm::dvec3(mesh.positions[vertex]) * to_pixels;
    };
    for (const auto& [a, b, c] : mesh.triangles) raise(map, {corner(a), corner(b), corner(c)}, color);
}

}  // namespace

void add_stones(ReliefMap& map, std::span<const Stone> stones, std::span<const Model> models) {
    const StandardFloatMode mode;
    for (const Stone& stone : stones) draw(map, stone.transform, models[stone.model]);
}

}  // namespace tafoni
