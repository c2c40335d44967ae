#include "terrain/scenes.h"

#include "core/fail.h"
#include "core/work.h"
#include "geometry/adaptive_mesh.h"
#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"
#include "terrain/mesh_budget.h"
#include "terrain/rasters.h"
#include "terrain/water_mesh.h"

#include <cmath>

namespace tafoni {
namespace {

using terrain::WindowMaps;

/// The largest texture that every engine and browser accepts.
constexpr std::size_t max_texture_texels = std::size_t{4097} * 4097;

/// The heights of the ground, with a border of one sample for normals, and of the water surface. `water` is
/// NaN on dry ground, narrow rivers and ponds, which get no water mesh.
struct MeshHeights {
    Grid<float> ground;
    Grid<float> water;
};

MeshHeights read_mesh_heights(const WindowMaps& maps, const Context& context) {
    const Block all = maps.all();
    MeshHeights heights = {{all.width + 2, all.height + 2}, {all.width, all.height}};
    const auto read_block = [&](const Block& block, const terrain::GroundMaps& ground) {
        // Each block copies the border only where that is the window's, so that no two write one height.
        const int west = block.column == 0 ? 1 : 0;
        const int north = block.row == 0 ? 1 : 0;
        const Block own = {block.column - west, block.row - north,
                           west + block.width + (block.column + block.width == all.width ? 1 : 0),
                           north + block.height + (block.row + block.height == all.height ? 1 : 0)};
        copy(ground.heights.view(own),
             heights.ground.view().part(own.column + 1, own.row + 1, own.width, own.height));
        for (int row = 0; row < block.height; ++row) {
            std::ranges::transform(
                ground.water.view(block).row(row), &heights.water(block.column, block.row + row),
                [](const terrain::WaterSample& water) {
                    return water.narrow_river_width > 0 || water.kind == relief::pond ? NAN : water.surface;
                });
        }
    };
    maps.for_each_strip("ground", context,
                        [&](const Block& strip) { maps.visit_ground(strip, context, read_block); });
    return heights;
}

/// Weights that make `adaptive_mesh` more accurate under the footings: a sample may err by at most max_error
/// / weight. Empty if there are no footings.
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

Image read_color_texture(const WindowMaps& maps, const Context& context) {
    Image image(maps.window().width, maps.window().height);
    for_each_strip(color_raster(maps), context, "texture", [&](int first_row, GridView<Pixel> strip) {
        copy(strip, image.view().part(0, first_row, strip.width, strip.height));
    });
    return image;
}

/// Sets each vertex's UV to the texel that was sampled at the vertex's position.
void assign_uvs(const Window& texture, Mesh& mesh) {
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
    return terrain::build_scene({terrain, window, terrain::Retention::if_it_fits}, window, detail, context);
}

Window terrain::texture_window(const Window& window, const GroundDetail& detail) {
    return detail.texture.value_or(coarsened(window, max_texture_texels));
}

Scene terrain::build_scene(const WindowMaps& shared, const Window& window, const GroundDetail& detail,
                           const Context& context, std::span<const Footing> footings) {
    const StandardFloatMode mode;
    const Terrain& terrain = shared.terrain();
    if (detail.texture && detail.texture->origin != window.origin)
        fail(ErrorKind::bad_value,
             "The texture's window starts elsewhere than the mesh's. Give both one origin.");
    check_window(window);
    const bool is_adaptive = detail.max_error > 0 && std::min(window.width, window.height) > 2;
    const Window texture = texture_window(window, detail);
    require_mesh_memory(terrain, window, texture, is_adaptive ? detail.max_error : 0, context);
    // An adaptive mesh may need all of the budget, but seldom more than a full one.
    const double mesh_bytes = grid_mesh_bytes({window.width, window.height});
    const MeshHeights heights = read_mesh_heights(shared.at(window, mesh_bytes, context), context);
    const GridView<const float> inner = heights.ground.view().part(1, 1, window.width, window.height);
    Mesh ground = is_adaptive ? adaptive_mesh(inner, window.spacing, detail.max_error, context,
                                              error_weights(window, detail.max_error, footings).view(),
                                              bytes_beside_mesh(terrain, window, texture))
                              : grid_mesh(heights.ground.view(), window.spacing, context);
    assign_uvs(texture, ground);
    auto color =
        std::make_shared<const Image>(read_color_texture(shared.at(texture, mesh_bytes, context), context));
    const Material ground_material = {.name = "ground", .albedo = std::move(color)};
    Scene scene = {
        {{"ground", std::make_shared<Mesh>(std::move(ground)), std::make_shared<Material>(ground_material)}},
        {window.origin.x, 0, window.origin.y}};

    Mesh water = terrain::water_mesh(inner, heights.water.view(), window.spacing, context);
    if (water.triangles.empty()) return scene;
    scene.nodes.push_back({"water", std::make_shared<Mesh>(std::move(water)), water_material()});
    return scene;
}

}  // namespace tafoni
