// `Planet::look`: the textures (colours, normals, heights and water depths) with which a renderer draws one
// tile of the level-of-detail quadtree. A tile is a square of vertices (i, j) in one *sheet*: one of the
// icosahedron's ten rhombi.
#include "asset/tile_look.h"

#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/maps.h"
#include "platform/float_mode.h"

#include <cassert>

namespace tafoni {
namespace {

/// Rows in a batch: few enough that their samples stay in the processor's cache.
constexpr int tile_look_batch_rows = 43;

/// Fills `look` from the row-major sample index `first` on. `bump` exaggerates the slopes in the normals.
void fill_tile_look(const planet::SurfaceSamples& samples, double bump, std::size_t first, TileLook& look) {
    assert(first + samples.heights().size() <= look.heights.size());
    const std::vector<relief::BiomeSample>& biome_inputs = samples.biome_inputs();
    const std::vector<Pixel> colors = natural_colors(biome_inputs);
    const std::vector<glm::vec2>& slopes = samples.slopes();
    for (std::size_t i = 0; i < biome_inputs.size(); ++i) {
        const relief::BiomeSample& inputs = biome_inputs[i];
        const double slope_factor = relief::is_standing(inputs.water) ? 0 : bump;
        const glm::dvec3 normal = math::normalize(glm::dvec3(glm::dvec2(slopes[i]) * -slope_factor, 1));
        look.heights.data()[first + i] = samples.heights()[i] + inputs.depth;
        look.depths.data()[first + i] = inputs.depth;
        look.color.data()[first + i] = look_color(colors[i], is_open_water(inputs) || is_wide_river(inputs));
        look.normals.data()[first + i] = look_normal(planet::east_north_up(samples.directions()[i]) * normal);
    }
    if (look.materials.size() == 0) return;
    for (std::size_t i = 0; i < biome_inputs.size(); i += tile_samples) {
        if (const auto row = static_cast<int>((first + i) / tile_samples); row % 2 == 0)
            materials_of_even_samples(std::span(biome_inputs).subspan(i), look.materials.row(row / 2));
    }
}

TileLook planet_tile_look(const Planet& planet, const TileKey& key, LookDetail detail) {
    const StandardFloatMode mode;
    const PatchKey vertices = planet.patch_key(key);
    const Grid<glm::dvec3> directions = planet::vertex_directions(
        vertices.subdivisions, vertices.sheet, {vertices.i, vertices.j, vertices.width, vertices.height});
    TileLook result = blank_look(detail);
    // A tile's rows run against j, so the directions are copied upside down.
    result.verticals =
        Grid<glm::dvec3>({&directions(0, tile_cells), tile_samples, tile_samples, -tile_samples});

    const double bump =
        planet::bump_factor(planet, {.pitch = planet::mean_edge_angle(vertices.subdivisions)}, std::nullopt);
    for (int row = 0; row < tile_samples; row += tile_look_batch_rows) {
        const glm::dvec3* first = &result.verticals(0, row);
        const int count = std::min(tile_look_batch_rows, tile_samples - row) * tile_samples;
        fill_tile_look({planet.world(), {first, first + count}, planet.spacing(key.level)}, bump,
                       first - result.verticals.data(), result);
    }
    return result;
}

}  // namespace

Datum Planet::datum() const {
    return {params().radius, planet_sheets};
}

TileLook Planet::look(const TileKey& key) const {
    return planet_tile_look(*this, key, LookDetail::colors);
}

TileLook Planet::look_with_materials(const TileKey& key) const {
    return planet_tile_look(*this, key, LookDetail::materials);
}

}  // namespace tafoni
