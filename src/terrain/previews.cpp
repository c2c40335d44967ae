// A terrain's previews: a coloured relief map from above, and a scene with a camera for a perspective view.
#include <tafoni/terrain/layers.h>

#include "core/work.h"
#include "terrain/previews.h"
#include "terrain/rasters.h"
#include "terrain/scenes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

constexpr std::size_t max_preview_texels = std::size_t{2049} * 2049;
/// The haze distance as a multiple of the window's side, so that a window of any size gets the same slight
/// haze.
constexpr double haze_distance_in_sides = 11;

/// Frames the mesh from the south, unless the ground as a whole tilts so steeply that it must be seen from
/// its low side.
Camera preview_camera(const Mesh& ground, float sea_level) {
    constexpr double southern_bias = 0.06;  // A slope added towards the south (+Z).
    const glm::dvec2 centre = glm::dvec2(ground.positions.back().x, ground.positions.back().z) / 2.0;
    double mean_height = 0;
    double max_height = sea_level;
    glm::dvec2 offset_height_sum(0);
    glm::dvec2 offset_square_sum(0);
    for (const glm::vec3& position : ground.positions) {
        const double height = std::max(position.y, sea_level);
        const glm::dvec2 offset = glm::dvec2(position.x, position.z) - centre;
        mean_height += height / static_cast<double>(ground.positions.size());
        max_height = std::max(max_height, height);
        offset_height_sum += offset * height;
        offset_square_sum += offset * offset;
    }
    // The quotient of the sums is the gradient of the least-squares plane through the heights.
    const glm::dvec2 downhill =
        glm::dvec2(0, southern_bias) - offset_height_sum / (offset_square_sum + 1e-12);
    // The camera stands on the horizontal axis that is nearest to the downhill direction.
    const bool tilts_along_x = std::abs(downhill.x) > std::abs(downhill.y);
    const glm::dvec2 towards_camera = tilts_along_x ? glm::dvec2(std::copysign(1, downhill.x), 0)
                                                    : glm::dvec2(0, std::copysign(1, downhill.y));

    const double size = 2 * std::max(centre.x, centre.y) + 1e-3;
    const double relief = max_height - mean_height;
    // The factors below only set the framing. Higher relief moves the camera back and up.
    const glm::dvec2 eye = centre + towards_camera * (0.68 * size + 1.2 * relief);
    const glm::dvec2 target = centre + towards_camera * (0.06 * size);
    // The eye, the target, and the field of view in degrees.
    return {{eye.x, mean_height + 0.2 * size + 0.8 * relief, eye.y},
            {target.x, mean_height + 0.1 * relief, target.y},
            32};
}

}  // namespace

ReliefMap terrain::relief_map(const WindowMaps& maps, const Context& context) {
    const Window& window = maps.window();
    require_memory(context,
                   static_cast<double>(window.width) * window.height * (sizeof(float) + 2 * sizeof(Pixel)),
                   fmt::format("A preview of {} x {} pixels", window.width, window.height));
    ReliefMap map = {{{window.width, window.height}, {window.origin, window.spacing}},
                     read_whole(color_raster(maps), context)};
    maps.visit_ground(maps.all(), context, [&](const Block& block, const GroundMaps& ground) {
        for (int row = 0; row < block.height; ++row) {
            std::ranges::transform(ground.heights.view(block).row(row), ground.water.view(block).row(row),
                                   &map.surface.heights(block.column, block.row + row),
                                   relief::visible_height);
        }
    });
    return map;
}

/// The perspective preview. A `Shot` is a scene together with its camera and haze.
Shot terrain::terrain_shot(const WindowMaps& maps, const Context& context) {
    const Window& window = maps.window();
    Scene scene = build_scene(maps, coarsened(window, max_shot_vertices),
                              {.texture = coarsened(window, max_preview_texels)}, context);
    const Camera camera =
        preview_camera(*scene.nodes.front().mesh, static_cast<float>(maps.terrain().params().sea_level));
    const auto haze_distance =
        static_cast<float>(haze_distance_in_sides * window.spacing * std::max(window.width, window.height));
    return {.scene = std::move(scene), .camera = camera, .haze_distance = haze_distance};
}

ReliefMap relief_map(const Terrain& terrain, const Window& window, const Context& context) {
    return terrain::relief_map({terrain, window, terrain::Retention::if_it_fits}, context);
}

Shot terrain_shot(const Terrain& terrain, const Window& window, const Context& context) {
    return terrain::terrain_shot({terrain, window, terrain::Retention::if_it_fits}, context);
}

}  // namespace tafoni
