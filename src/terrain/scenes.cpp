// The layers that are meshes, or are made to be looked at.
#include <tafoni/terrain/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/adaptive_mesh.h"
#include "geometry/grid_mesh.h"
#include "terrain/sites.h"
#include "terrain/water_mesh.h"
#include "terrain/wetting.h"
#include "terrain/world.h"

#include <fmt/core.h>

#include <cmath>

namespace tafoni {
namespace {

using terrain::WindowSampler;

/// The most that every engine and browser takes.
constexpr std::size_t most_texels = std::size_t{4097} * 4097;
constexpr std::size_t most_shot_texels = std::size_t{2049} * 2049;

/// The ground with one more sample all round, for its normals, and the level of the water that has a shore.
struct Levels {
    Grid<float> ground;
    Grid<float> water;
};

Levels read_levels(const WindowSampler& sampler, const Window& window, const Context& context) {
    const Extent<int> size = {window.width + 2, window.height + 2};
    Levels levels = {{size.width, size.height}, {size.width, size.height}};
    sampler.for_each_block({0, 0, size.width, size.height}, context, [&](const Block& block) {
        const terrain::WetGround wet =
            terrain::read_wet_ground(sampler, {block.column - 1, block.row - 1, block.width, block.height});
        copy(wet.heights.view(),
             levels.ground.view().part(block.column, block.row, block.width, block.height));
        for (int row = 0; row < block.height; ++row) {
            std::ranges::transform(wet.water.row(row), &levels.water(block.column, block.row + row),
                                   [](const terrain::Wetness& water) {
                                       return water.thread > 0 || water.kind == relief::pond ? NAN
                                                                                             : water.surface;
                                   });
        }
    });
    return levels;
}

/// Puts each vertex on the texel that was sampled at its place.
void map_onto(const Window& texture, Mesh& mesh) {
    const glm::vec2 texels = {texture.width, texture.height};
    const auto spacing = static_cast<float>(texture.spacing);
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
        mesh.uvs[i] = (glm::vec2(mesh.positions[i].x, mesh.positions[i].z) / spacing + 0.5F) / texels;
    }
}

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

Scene terrain_scene(const Terrain& terrain, const Window& window, const Context& context) {
    return terrain_scene(terrain, window, GroundDetail{}, context);
}

Scene terrain_scene(const Terrain& terrain, const Window& window, const GroundDetail& detail,
                    const Context& context) {
    const StandardFloatMode mode;
    const WindowSampler sampler = terrain.world().sampler(window);
    const bool is_adaptive = detail.max_error > 0 && std::min(window.width, window.height) > 2;
    const double level_bytes = 2.0 * sizeof(float) * window.width * window.height;
    require_memory(context, is_adaptive ? level_bytes : grid_mesh_bytes({window.width, window.height}),
                   fmt::format("A mesh of {} x {} vertices", window.width, window.height));
    const Levels levels = read_levels(sampler, window, context);
    const auto inner = [&](const Grid<float>& grid) {
        return grid.view().part(1, 1, window.width, window.height);
    };
    Mesh ground = is_adaptive ? adaptive_mesh(inner(levels.ground), window.spacing, detail.max_error, context)
                              : grid_mesh(levels.ground.view(), window.spacing, context);
    const Window texture = detail.texture.value_or(coarsened(window, most_texels));
    map_onto(texture, ground);
    const Material earth = {
        .name = "ground",
        .albedo = std::make_shared<Image>(read_whole(color_raster(terrain, texture), context))};
    Scene scene = {{{"ground", std::make_shared<Mesh>(std::move(ground)), std::make_shared<Material>(earth)}},
                   {window.origin.x, 0, window.origin.y}};

    Mesh water = terrain::water_mesh(inner(levels.ground), inner(levels.water), window.spacing);
    if (water.triangles.empty()) return scene;
    const Material glassy = {.name = "water", .color = {0.012F, 0.06F, 0.11F, 0.55F}, .roughness = 0.08F};
    scene.nodes.push_back(
        {"water", std::make_shared<Mesh>(std::move(water)), std::make_shared<Material>(glassy)});
    return scene;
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
    // A window of any size gets the same slight depth of air.
    const auto haze_distance =
        static_cast<float>(11 * window.spacing * std::max(window.width, window.height));
    return {.scene = std::move(scene), .camera = camera, .haze_distance = haze_distance};
}

Window coarsened(const Window& window, std::size_t most_samples) {
    Window coarse = window;
    for (int factor = 2;
         static_cast<std::size_t>(coarse.width) * coarse.height > std::max<std::size_t>(most_samples, 4);
         factor *= 2) {
        // The longer side keeps its length exactly, and the shorter to within half a cell.
        const int longer = std::max(window.width, window.height) - 1;
        const double stretch = static_cast<double>(longer) / std::max((longer + factor / 2) / factor, 1);
        const auto samples = [stretch](int count) {
            return std::max(static_cast<int>(std::lround((count - 1) / stretch)), 1) + 1;
        };
        coarse = {window.origin, window.spacing * stretch, samples(window.width), samples(window.height)};
    }
    return coarse;
}

}  // namespace tafoni
