#include "geometry/texels.h"

#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni {

glm::vec3 barycentrics_at(const Mesh& mesh, const Triangle& triangle, const glm::vec2& uv) {
    const auto from = [&](int corner) { return glm::dvec2(mesh.uvs[triangle[corner]]) - glm::dvec2(uv); };
    const glm::dvec3 areas = {cross(from(1), from(2)), cross(from(2), from(0)), cross(from(0), from(1))};
    const double whole = areas.x + areas.y + areas.z;
    return whole != 0 ? areas * (1 / whole) : glm::dvec3(1, 0, 0);
}

Grid<std::uint32_t> texel_owners(const Mesh& mesh, int resolution) {
    assert(resolution > 0);
    Grid<std::uint32_t> owners(resolution, resolution, no_owner);
    const auto width = static_cast<float>(resolution);
    const auto texel_at = [&](const glm::vec2& uv) {
        return glm::clamp(glm::ivec2(uv * width), 0, resolution - 1);
    };
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const Triangle& triangle = mesh.triangles[i];
        const auto [a, b, c] =
            std::array{mesh.uvs[triangle[0]], mesh.uvs[triangle[1]], mesh.uvs[triangle[2]]};
        const glm::ivec2 middle = texel_at((a + b + c) / 3.0F);
        if (owners(middle.x, middle.y) == no_owner) owners(middle.x, middle.y) = i;
        const glm::ivec2 low = texel_at(glm::min(a, glm::min(b, c)));
        const glm::ivec2 high = texel_at(glm::max(a, glm::max(b, c)));
        for (int row = low.y; row <= high.y; ++row) {
            for (int column = low.x; column <= high.x; ++column) {
                const glm::vec3 weights =
                    barycentrics_at(mesh, triangle, (glm::vec2(column, row) + 0.5F) / width);
                if (min_component(weights) >= 0) owners(column, row) = i;
            }
        }
    }
    return owners;
}

void dilate_owners(Grid<std::uint32_t>& owners, int steps) {
    const glm::ivec2 last = {owners.width() - 1, owners.height() - 1};
    std::vector<glm::ivec2> front;
    std::vector<glm::ivec2> next;
    // Straight neighbours first, since they are the nearer.
    constexpr std::array<glm::ivec2, 8> offsets = {
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    const auto beside = [&](const glm::ivec2& texel, const glm::ivec2& offset) {
        return glm::clamp(texel + offset, {0, 0}, last);
    };
    // A breadth-first flood, whose front starts as the owned texels that border unowned ones.
    for (glm::ivec2 texel(0); texel.y <= last.y; ++texel.y) {
        for (texel.x = 0; texel.x <= last.x; ++texel.x) {
            const auto is_unowned = [&](const glm::ivec2& offset) {
                return owners(beside(texel, offset).x, beside(texel, offset).y) == no_owner;
            };
            if (!is_unowned({0, 0}) && std::any_of(offsets.begin(), offsets.begin() + 4, is_unowned))
                front.push_back(texel);
        }
    }
    for (int step = 0; step < steps && !front.empty(); ++step, front = std::exchange(next, {})) {
        for (const glm::ivec2& offset : offsets) {
            for (const glm::ivec2& texel : front) {
                const glm::ivec2 other = beside(texel, offset);
                if (owners(other.x, other.y) != no_owner) continue;
                owners(other.x, other.y) = owners(texel.x, texel.y);
                next.push_back(other);
            }
        }
    }
}

}  // namespace tafoni
