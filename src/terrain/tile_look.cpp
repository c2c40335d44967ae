// `Terrain::look`: the textures (colours, normals, heights and water depths) with which a renderer draws one
// tile of the level-of-detail quadtree. A tile has `tile_cells` cells and `tile_samples` samples a side.
#include "asset/tile_look.h"

#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"
#include "terrain/surface_rows.h"

namespace tafoni {
namespace {

TileLook terrain_tile_look(const Terrain& terrain, const TileKey& key, LookDetail detail) {
    const StandardFloatMode mode;
    const double step = terrain.spacing(key.level);
    const Window window = {glm::dvec2(key.x, key.z) * (tile_cells * step), step, tile_samples, tile_samples};
    TileLook result = blank_look(detail);
    // Normals use a border of one sample, so that neighbouring tiles shade alike along their seam.
    Grid<float> bordered(tile_samples + 2, tile_samples + 2);
    // `row` counts from the border. `surface` is the height of the ground, or of the water over it.
    const auto read_row = [&](int row, std::span<const relief::BiomeSample> samples,
                              std::span<const float> surface) {
        std::ranges::copy(surface, bordered.row(row).begin());
        if (row == 0 || row > tile_samples) return;
        const std::span<Pixel> colors = result.color.row(row - 1);
        samples = samples.subspan(1, tile_samples);
        natural_colors(samples, colors);
        if (detail == LookDetail::materials && row % 2 == 1)
            materials_of_even_samples(samples, result.materials.row(row / 2));
        for (int i = 0; i < tile_samples; ++i) {
            // `look_color` marks water in the alpha channel.
            colors[i] = look_color(colors[i], is_open_water(samples[i]) || is_wide_river(samples[i]));
            result.depths(i, row - 1) = samples[i].depth;
        }
    };
    terrain::read_surface_rows(terrain.world(), terrain.world().sampler(window),
                               {-1, -1, bordered.width(), bordered.height()}, read_row);
    for (int row = 0; row < tile_samples; ++row) {
        for (int column = 0; column < tile_samples; ++column) {
            result.heights(column, row) = bordered(column + 1, row + 1);
            result.normals(column, row) =
                look_normal(node_normal(bordered.view(), column + 1, row + 1, step));
        }
    }
    return result;
}

}  // namespace

TileLook Terrain::look(const TileKey& key) const {
    return terrain_tile_look(*this, key, LookDetail::colors);
}

TileLook Terrain::look_with_materials(const TileKey& key) const {
    return terrain_tile_look(*this, key, LookDetail::materials);
}

}  // namespace tafoni
