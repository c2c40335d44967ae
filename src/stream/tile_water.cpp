#include "stream/tile_water.h"

#include "asset/tile_look.h"
#include "core/vector_math.h"
#include "stream/tile_mesh.h"

#include <cmath>

namespace tafoni::stream {
namespace {

constexpr float fastest_current = 3.9F;
/// Manning's coefficient for a natural channel.
constexpr float channel_roughness = 0.045F;
/// The water's slope is measured over up to this many vertices to each side.
constexpr int current_reach = 3;

class WaterVertices {
public:
    WaterVertices(const TileLook& samples, const Grid<glm::vec3>& positions)
        : samples_(samples), positions_(positions) {}

    /// 0 outside the tile.
    [[nodiscard]] float depth(const glm::ivec2& at) const {
        if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > mesh_cells) return 0;
        return std::max(samples_.depths(vertex_stride * at.x, vertex_stride * at.y), 0.0F);
    }

    /// By Manning's formula, with its depth^(2/3) taken as a square root. Level water is still.
    [[nodiscard]] glm::vec3 current(const glm::ivec2& at) const {
        const glm::vec3 fall = fall_along(at, {1, 0}) + fall_along(at, {0, 1});
        const float slope = math::length(fall);
        if (slope == 0) return {0, 0, 0};
        return fall * (std::min(std::sqrt(depth(at) * slope) / channel_roughness, fastest_current) / slope);
    }

private:
    /// The last vertex of the water in one direction. The banks must not count, since they slope inwards.
    [[nodiscard]] glm::ivec2 last_wet(glm::ivec2 at, const glm::ivec2& step) const {
        for (int i = 0; i < current_reach && depth(at + step) > 0; ++i) at += step;
        return at;
    }

    /// The component of the surface's downhill gradient along one axis of the mesh.
    [[nodiscard]] glm::vec3 fall_along(const glm::ivec2& at, const glm::ivec2& axis) const {
        const glm::ivec2 from = last_wet(at, -axis);
        const glm::ivec2 to = last_wet(at, axis);
        const float drop = samples_.heights(vertex_stride * from.x, vertex_stride * from.y) -
                           samples_.heights(vertex_stride * to.x, vertex_stride * to.y);
        if (drop == 0) return {0, 0, 0};
        const glm::vec3 run = positions_(to.x, to.y) - positions_(from.x, from.y);
        return run * (drop / math::dot(run, run));
    }

    const TileLook& samples_;
    const Grid<glm::vec3>& positions_;
};

}  // namespace

Image tile_water(const TileLook& samples, const Grid<glm::vec3>& positions) {
    if (std::ranges::none_of(samples.color, [](const Pixel& pixel) { return pixel.alpha > 0; }) ||
        samples.depths.size() == 0)
        return {};
    const WaterVertices vertices(samples, positions);
    const auto code = [](float value) {
        return static_cast<std::uint8_t>(std::min(std::floor(value + 0.5F), 255.0F));
    };
    Image water(positions.width(), positions.height(), dry_water_texel);
    for (int row = 0; row < water.height(); ++row) {
        for (int column = 0; column < water.width(); ++column) {
            const float depth = vertices.depth({column, row});
            if (depth == 0) continue;
            const glm::vec3 current = 128.0F + water_code_scale * vertices.current({column, row});
            water(column, row) = {code(current.x), code(current.y), code(current.z),
                                  code(water_code_scale * std::sqrt(depth))};
        }
    }
    return water;
}

}  // namespace tafoni::stream
