// The layers that are made to be looked at.
#include <tafoni/terrain/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "terrain/previews.h"
#include "terrain/sites.h"
#include "terrain/wetting.h"
#include "terrain/world.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

using terrain::WindowSampler;

constexpr std::size_t most_shot_texels = std::size_t{2049} * 2049;
/// The haze's distance in sides of the window, so that one of any size gets the same slight depth of air.
constexpr double haze_sides = 11;

/// From the south, unless the ground as a whole slopes so steeply that it must be seen from below.
Camera camera_over(const Mesh& ground, float sea_level) {
    constexpr double southern_bias = 0.06;
    const glm::dvec2 centre = glm::dvec2(ground.positions.back().x, ground.positions.back().z) / 2.0;
    double mean = 0;
    double top = sea_level;
    glm::dvec2 moment(0);
    glm::dvec2 spread(0);
    for (const glm::vec3& position : ground.positions) {
        const double height = std::max(position.y, sea_level);
        const glm::dvec2 offset = glm::dvec2(position.x, position.z) - centre;
        mean += height / static_cast<double>(ground.positions.size());
        top = std::max(top, height);
        moment += offset * height;
        spread += offset * offset;
    }
    const glm::dvec2 downhill = glm::dvec2(0, southern_bias) - moment / (spread + 1e-12);
    const bool sideways = std::abs(downhill.x) > std::abs(downhill.y);
    const glm::dvec2 back =
        sideways ? glm::dvec2(std::copysign(1, downhill.x), 0) : glm::dvec2(0, std::copysign(1, downhill.y));

    const double size = 2 * std::max(centre.x, centre.y) + 1e-3;
    const double relief = top - mean;
    const glm::dvec2 eye = centre + back * (0.68 * size + 1.2 * relief);
    const glm::dvec2 target = centre + back * (0.06 * size);
    return {{eye.x, mean + 0.2 * size + 0.8 * relief, eye.y}, {target.x, mean + 0.1 * relief, target.y}, 32};
}

}  // namespace

Heightfield terrain::visible_surface(const Terrain& terrain, const Window& window, const Context& context) {
    const StandardFloatMode mode;
    const WindowSampler sampler = terrain.world().sampler(window);
    Heightfield surface = {{window.width, window.height}, {window.origin, window.spacing}};
    sampler.for_each_block({0, 0, window.width, window.height}, context, [&](const Block& block) {
        const WetGround wet = read_wet_ground(sampler, block);
        for (int row = 0; row < block.height; ++row) {
            for (int column = 0; column < block.width; ++column)
                surface.heights(block.column + column, block.row + row) =
                    relief::visible_height(wet.heights(column, row), wet.water(column, row));
        }
    });
    return surface;
}

ReliefMap relief_map(const Terrain& terrain, const Window& window, const Context& context) {
    const StandardFloatMode mode;
    const WindowSampler sampler = terrain.world().sampler(window);
    require_memory(context,
                   static_cast<double>(window.width) * window.height * (sizeof(float) + 2 * sizeof(Pixel)),
                   fmt::format("A preview of {} x {} pixels", window.width, window.height));
    ReliefMap map = {{{window.width, window.height}, {window.origin, window.spacing}},
                     {window.width, window.height}};
    sampler.for_each_block({0, 0, window.width, window.height}, context, [&](const Block& block) {
        terrain::read_sites(
            terrain.world(), sampler, block,
            [&](int row, std::span<const relief::Site> sites, std::span<const float> surface) {
                natural_colors(sites, {&map.color(block.column, block.row + row), sites.size()});
                std::ranges::copy(surface, &map.surface.heights(block.column, block.row + row));
            });
    });
    return map;
}

Shot terrain_shot(const Terrain& terrain, const Window& window, const Context& context) {
    Scene scene = terrain_scene(terrain, coarsened(window, most_shot_vertices),
                                {.texture = coarsened(window, most_shot_texels)}, context);
    const Camera camera =
        camera_over(*scene.nodes.front().mesh, static_cast<float>(terrain.params().sea_level));
    const auto haze_distance =
        static_cast<float>(haze_sides * window.spacing * std::max(window.width, window.height));
    return {.scene = std::move(scene), .camera = camera, .haze_distance = haze_distance};
}

}  // namespace tafoni
