// The layer that is a mesh: the ground, its texture and its water.
#include "terrain/scenes.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/adaptive_mesh.h"
#include "geometry/grid_mesh.h"
#include "terrain/mesh_budget.h"
#include "terrain/water_mesh.h"
#include "terrain/wetting.h"
#include "terrain/world.h"

#include <cmath>

namespace tafoni {
namespace {

using terrain::WindowSampler;

/// The most that every engine and browser takes.
constexpr std::size_t most_texels = std::size_t{4097} * 4097;

/// The ground with one more sample all round, for its normals, and the level of the water that has a shore.
struct Levels {
    Grid<float> ground;
    Grid<float> water;
};

Levels read_levels(const WindowSampler& sampler, const Window& window, const Context& context) {
    const Extent<int> size = {window.width + 2, window.height + 2};
    Levels levels = {{size.width, size.height}, {size.width, size.height}};
    sampler.for_each_block({0, 0, size.width, size.height}, "ground", context, [&](const Block& block) {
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

/// For `adaptive_mesh`: how many times finer than `max_error` each sample must be matched.
Grid<std::uint8_t> error_weights(const Window& window, double max_error,
                                 std::span<const terrain::Footing> footings) {
    if (footings.empty()) return {};
    Grid<std::uint8_t> weights(window.width, window.height, 1);
    const glm::dvec2 last_sample = {window.width - 1, window.height - 1};
    for (const auto& [at, radius, tolerance] : footings) {
        const auto weight = static_cast<std::uint8_t>(std::min(std::ceil(max_error / tolerance), 255.0));
        const glm::dvec2 middle = at - window.origin;
        const glm::ivec2 first = glm::max(glm::floor((middle - radius) / window.spacing), 0.0);
        const glm::ivec2 last = glm::min(glm::ceil((middle + radius) / window.spacing), last_sample);
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column)
                weights(column, row) = std::max(weights(column, row), weight);
        }
    }
    return weights;
}

Image paint(const Terrain& terrain, const Window& texture, const Context& context) {
    Image image(texture.width, texture.height);
    for_each_strip(color_raster(terrain, texture), context, "texture",
                   [&](int first_row, GridView<Pixel> strip) {
                       copy(strip, image.view().part(0, first_row, strip.width, strip.height));
                   });
    return image;
}

/// Puts each vertex on the texel that was sampled at its place.
void map_onto(const Window& texture, Mesh& mesh) {
    const glm::vec2 texels = {texture.width, texture.height};
    const auto spacing = static_cast<float>(texture.spacing);
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
        mesh.uvs[i] = (glm::vec2(mesh.positions[i].x, mesh.positions[i].z) / spacing + 0.5F) / texels;
    }
}

}  // namespace

Scene terrain_scene(const Terrain& terrain, const Window& window, const Context& context) {
    return terrain_scene(terrain, window, GroundDetail{}, context);
}

Scene terrain_scene(const Terrain& terrain, const Window& window, const GroundDetail& detail,
                    const Context& context) {
    return terrain::scene_with(nullptr, terrain, window, detail, context);
}

Scene terrain::scene_with(std::shared_ptr<const Image> color, const Terrain& terrain, const Window& window,
                          const GroundDetail& detail, const Context& context,
                          std::span<const Footing> footings) {
    const StandardFloatMode mode;
    if (detail.texture && detail.texture->origin != window.origin)
        fail(ErrorKind::bad_value,
             "The texture's window starts elsewhere than the mesh's. Give both one origin.");
    const WindowSampler sampler = terrain.world().sampler(window);
    const bool is_adaptive = detail.max_error > 0 && std::min(window.width, window.height) > 2;
    const Window texture = detail.texture.value_or(coarsened(window, most_texels));
    require_mesh_memory(terrain, window, texture, is_adaptive ? detail.max_error : 0, context);
    const Levels levels = read_levels(sampler, window, context);
    const auto inner = [&](const Grid<float>& grid) {
        return grid.view().part(1, 1, window.width, window.height);
    };
    Mesh ground = is_adaptive ? adaptive_mesh(inner(levels.ground), window.spacing, detail.max_error, context,
                                              error_weights(window, detail.max_error, footings).view(),
                                              bytes_beside_mesh(terrain, window, texture))
                              : grid_mesh(levels.ground.view(), window.spacing, context);
    map_onto(texture, ground);
    if (!color) color = std::make_shared<const Image>(paint(terrain, texture, context));
    const Material earth = {.name = "ground", .albedo = std::move(color)};
    Scene scene = {{{"ground", std::make_shared<Mesh>(std::move(ground)), std::make_shared<Material>(earth)}},
                   {window.origin.x, 0, window.origin.y}};

    Mesh water = terrain::water_mesh(inner(levels.ground), inner(levels.water), window.spacing, context);
    if (water.triangles.empty()) return scene;
    const Material glassy = {.name = "water", .color = {0.012F, 0.06F, 0.11F, 0.55F}, .roughness = 0.08F};
    scene.nodes.push_back(
        {"water", std::make_shared<Mesh>(std::move(water)), std::make_shared<Material>(glassy)});
    return scene;
}

}  // namespace tafoni
