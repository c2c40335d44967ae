#include "geometry/texels.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/widest_vector.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni {

namespace {

/// The owned texels that have an unowned one beside them, row by row.
std::vector<glm::ivec2> owned_borders(const Grid<std::uint32_t>& owners) {
    std::vector<glm::ivec2> borders;
    const int last = owners.width() - 1;
    std::vector<std::uint8_t> flags(owners.width());
    for (int row = 0; row < owners.height(); ++row) {
        const std::uint32_t* above = &owners(0, std::max(row - 1, 0));
        const std::uint32_t* here = &owners(0, row);
        const std::uint32_t* below = &owners(0, std::min(row + 1, owners.height() - 1));
        const auto is_border = [=](int x, int west, int east) {
            // `no_owner` is the largest value.
            const std::uint32_t largest =
                math::max(math::max(above[x], below[x]), math::max(here[west], here[east]));
            return static_cast<std::uint8_t>(static_cast<int>(largest == no_owner) &
                                             static_cast<int>(here[x] != no_owner));
        };
        simd_for(last - 1, [=, out = flags.data()](int i) { out[i + 1] = is_border(i + 1, i, i + 2); });
        for (const int x : {0, last}) flags[x] = is_border(x, std::max(x - 1, 0), std::min(x + 1, last));
        for (auto flag = flags.begin(); (flag = std::find(flag, flags.end(), 1)) != flags.end(); ++flag)
            borders.emplace_back(flag - flags.begin(), row);
    }
    return borders;
}

}  // namespace

Grid<std::uint32_t> texel_owners(const Mesh& mesh, int resolution) {
    assert(resolution > 0);
    Grid<std::uint32_t> owners(resolution, resolution, no_owner);
    const auto width = static_cast<float>(resolution);
    std::vector<float> centres(resolution);
    for (int i = 0; i < resolution; ++i) centres[i] = (static_cast<float>(i) + 0.5F) / width;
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
            // Whole vectors, where the map has room for them.
            const int count = std::min(in_whole_vectors(high.x + 1 - low.x), resolution - low.x);
            simd_for(count,
                     [i, corners = UvTriangle(mesh, triangle), last = high.x - low.x, us = &centres[low.x],
                      v = centres[row], texels = &owners(low.x, row)](int column) {
                         const glm::dvec3 areas = corners.areas({us[column], v});
                         // These have the signs of the barycentric coordinates.
                         const glm::dvec3 signs = areas * (areas.x + areas.y + areas.z);
                         const double least = math::min(math::min(signs.x, signs.y), signs.z);
                         const std::uint32_t before = texels[column];
                         const std::uint32_t covered = least >= 0 ? i : before;
                         texels[column] = column <= last ? covered : before;
                     });
        }
    }
    return owners;
}

void dilate_owners(Grid<std::uint32_t>& owners, int steps) {
    const glm::ivec2 last = {owners.width() - 1, owners.height() - 1};
    std::vector<glm::ivec2> next;
    // Straight neighbours first, since they are the nearer.
    constexpr std::array<glm::ivec2, 8> offsets = {
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    const auto beside = [&](const glm::ivec2& texel, const glm::ivec2& offset) {
        return glm::clamp(texel + offset, {0, 0}, last);
    };
    // A breadth-first flood.
    std::vector<glm::ivec2> front = owned_borders(owners);
    for (int step = 0; step < steps && !front.empty(); ++step, front.swap(next), next.clear()) {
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
