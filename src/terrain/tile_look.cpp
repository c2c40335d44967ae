#include "asset/tile_look.h"

#include "core/float_mode.h"
#include "geometry/grid_mesh.h"
#include "terrain/sites.h"

namespace tafoni {

TileLook Terrain::look(const TileKey& key) const {
    const StandardFloatMode mode;
    const double step = spacing(key.level);
    const Window window = {glm::dvec2(key.x, key.z) * (tile_cells * step), step, tile_samples, tile_samples};
    TileLook made = blank_look();
    // The border shapes the normals, so that neighbours shade alike along their seam.
    Grid<float> bordered(tile_samples + 2, tile_samples + 2);
    const auto read_row = [&](int row, std::span<const relief::Site> sites, std::span<const float> surface) {
        std::ranges::copy(surface, bordered.row(row).begin());
        if (row == 0 || row > tile_samples) return;
        const std::span<Pixel> colors = made.color.row(row - 1);
        sites = sites.subspan(1, tile_samples);
        natural_colors(sites, colors);
        for (int i = 0; i < tile_samples; ++i) {
            colors[i] = look_color(colors[i], is_open_water(sites[i]) || is_wide_river(sites[i]));
            made.depths(i, row - 1) = sites[i].depth;
        }
    };
    terrain::read_sites(*world_, world_->sampler(window), {-1, -1, bordered.width(), bordered.height()},
                        read_row);
    for (int row = 0; row < tile_samples; ++row) {
        for (int column = 0; column < tile_samples; ++column) {
            made.heights(column, row) = bordered(column + 1, row + 1);
            made.normals(column, row) = look_normal(node_normal(bordered.view(), column + 1, row + 1, step));
        }
    }
    return made;
}

}  // namespace tafoni
