// Mosaics the tiles of a DEM (digital elevation model). Tiles are copied, never resampled, so that their
// samples are kept and every platform gives the same bits. A tile's `map` is its georeference: `at` takes a
// column and row to map coordinates, and `from_map` is the inverse.
#include "asset/bands.h"
#include "core/vector_math.h"
#include "io/dem_heights.h"
#include "io/dem_readers.h"
#include "platform/utf8.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

glm::dvec2 tile_size(const Dem& tile) {
    return {tile.values.width(), tile.values.height()};
}

/// The column and row at which `tile` starts in the first tile's grid. Rejects a tile that does not match the
/// first.
glm::dvec2 tile_offset(const Dem& tile, const Dem& first, const std::string& name) {
    assert(tile.map && first.map);
    constexpr double tolerance_cells = 0.05;
    const auto& system = tile.map->system;
    const auto& first_system = first.map->system;
    const bool systems_differ =
        system && first_system ? !gis::are_same(*system, *first_system) : system || first_system;
    if (systems_differ)
        reject("The tile {} has another coordinate system. Join the tiles with gdalwarp.", name);
    if (tile.scale != first.scale || tile.offset != first.offset || tile.white != first.white ||
        height_unit_of(tile) != height_unit_of(first))
        reject("The tile {} has its heights in another unit or scale. Give tiles of one DEM.", name);
    const glm::dvec2 offset = glm::floor(first.map->from_map(tile.map->origin) + 0.5);
    // Opposite corners of the tile must both fall on the first tile's grid lines.
    for (const glm::dvec2& corner : {glm::dvec2(0), tile_size(tile)}) {
        if (!(math::distance(first.map->from_map(tile.map->at(corner)), offset + corner) < tolerance_cells))
            reject("The samples of the tile {} do not line up with its own. Join the tiles with gdalwarp.",
                   name);
    }
    return offset;
}

/// Copies a tile into the no-data samples of `target`, so that the earlier tile wins where two overlap.
void paste_tile(const Grid<float>& tile, GridView<float> target, const Context& context) {
    assert(tile.width() == target.width && tile.height() == target.height);
    for (int row = 0; row < target.height; ++row) {
        throw_if_stopped(context);
        std::ranges::transform(target.row(row), tile.row(row), target.row(row).begin(),
                               [](float old, float value) { return std::isnan(old) ? value : old; });
    }
}

}  // namespace

Dem join_tiles(std::vector<Dem> tiles, std::span<const std::filesystem::path> paths, ReadState& state) {
    assert(!tiles.empty() && tiles.size() == paths.size());
    constexpr double min_coverage = 0.25;  // The least fraction of the mosaic that the tiles must cover.
    std::vector<glm::dvec2> offsets;
    Rectangle bounds;  // In columns and rows of the first tile's grid.
    double samples = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const glm::dvec2 offset =
            offsets.emplace_back(tile_offset(tiles[i], tiles.front(), to_utf8(paths[i])));
        bounds = {glm::min(bounds.low, offset), glm::max(bounds.high, offset + tile_size(tiles[i]))};
        samples += static_cast<double>(tiles[i].values.size());
    }
    const glm::dvec2 size = bounds.high - bounds.low;
    if (samples < min_coverage * size.x * size.y)
        reject("The tiles lie far apart. Give tiles that are neighbours.");
    Grid<float> mosaic = allocate_grid(size.x, size.y, state);
    parallel_for_samples(state.context, mosaic, [&](int column, int row) { mosaic(column, row) = no_data; });
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Grid<float> values = std::move(tiles[i].values);
        const glm::ivec2 corner = offsets[i] - bounds.low;
        paste_tile(values, mosaic.view().part(corner.x, corner.y, values.width(), values.height()),
                   state.context);
    }
    const bool are_own_exports = std::ranges::all_of(tiles, &Dem::is_own_export);
    Dem dem = std::move(tiles.front());
    dem.is_own_export = are_own_exports;
    dem.values = std::move(mosaic);
    dem.colors = {};
    // The mosaic inherits the first tile's metadata, so move its origins to the mosaic's corner. A file that
    // Tafoni wrote also has an origin in metres, which can be moved only if the cell size in metres is known.
    if (dem.saved_origin && (dem.cell || !dem.map->has_datum()))
        *dem.saved_origin += bounds.low * (dem.cell ? dem.cell->width : dem.map->per_x.x);
    dem.map->origin = dem.map->at(bounds.low);
    dem.middle = dem.map->at((size - 1.0) / 2.0);
    dem.notes.push_back(fmt::format("{} tiles were joined.", paths.size()));
    return dem;
}

}  // namespace tafoni::io
