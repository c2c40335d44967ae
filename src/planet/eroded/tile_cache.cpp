#include "planet/eroded/tile_cache.h"

#include "relief/pipeline.h"

#include <cassert>
#include <deque>

namespace tafoni::planet {
namespace {

using relief::CachedLand;
using relief::LandGrid;

/// The sides, in nodes, of a cached tile and of a prefetched batch.
constexpr int eroded_tile_side = 64;
constexpr int prefetch_batch_side = 256;
/// Prefetching is of no use unless the cache holds this many batches.
constexpr std::size_t min_cached_batches = 24;

/// Extra apron where it crosses into another sheet, in nodes. That sheet's grid may be rotated by 60 degrees,
/// so the same distance can span more of its rows or columns.
constexpr int seam_rotation_margin = 8;

/// The aligned squares of `side` nodes that cover a box. A pole lies outside its sheet's grid, and gets a 1 x
/// 1 square.
std::vector<Region> squares_over(int level, int sheet, const Region& box, int side) {
    const Region own = clipped(box, sheet_side(level));
    std::vector<Region> squares = own.width > 0 ? blocks_over(own, side) : std::vector<Region>();
    for (const SheetVertex& pole : poles_of(level)) {
        if (pole.sheet == sheet && box.contains(pole.i, pole.j)) squares.push_back({pole.i, pole.j, 1, 1});
    }
    return squares;
}

/// The rectangle that each sheet must erode for the nodes of `wanted` to be correct: `wanted` plus its apron,
/// which may spill into neighbouring sheets. Such a rectangle is called a *chart*, and the charts of all
/// sheets are eroded together.
SheetBoxes chart_bounds(int level, const relief::LevelParams& level_params, const SheetBoxes& wanted) {
    SheetBoxes padded_boxes;
    bool crosses_seam = false;
    for_each_box(wanted, [&](int sheet, const Region& box) {
        padded_boxes[sheet] = relief::with_apron(level_params, relief::six_neighbours, box);
        crosses_seam = crosses_seam || !is_owned(level, padded_boxes[sheet]);
    });
    if (!crosses_seam) return padded_boxes;
    for_each_box(padded_boxes, [&](int sheet, const Region& apron) {
        padded_boxes[sheet] = apron.grown(seam_rotation_margin);
    });
    SheetBoxes charts = split_by_owning_sheet(level, padded_boxes);
    // Where a chart touches its sheet's edge, extend it by a strip of ghosts.
    const int ghost_width = relief::seam_width(level_params);
    for_each_box(charts, [&](int sheet, const Region& box) {
        const auto margin_before = [&](std::int64_t first) { return first == 0 ? ghost_width : 0; };
        const auto margin_after = [&](std::int64_t last) {
            return last >= sheet_side(level) - 1 ? ghost_width : 0;
        };
        charts[sheet] = {box.x - margin_before(box.x), box.z - margin_before(box.z),
                         box.width + margin_before(box.x) + margin_after(box.last_x()),
                         box.height + margin_before(box.z) + margin_after(box.last_z())};
    });
    return charts;
}

/// Links the ghosts in one sheet's chart to their owners in the other charts.
std::vector<relief::GhostNode> find_ghosts(int level, int sheet, const SheetBoxes& charts) {
    std::array<std::size_t, planet_sheets> chart_indices{};
    std::size_t count = 0;
    for_each_box(charts, [&](int other, const Region& /*chart*/) { chart_indices[other] = count++; });
    std::vector<relief::GhostNode> ghosts;
    for_each_ghost(level, sheet, charts[sheet],
                   [&](std::int64_t x, std::int64_t z, const SheetVertex& owner) {
                       // Owners outside the charts lie too far from the wanted nodes to matter.
                       if (!charts[owner.sheet].contains(owner.i, owner.j)) return;
                       ghosts.push_back({charts[sheet].index(x, z), chart_indices[owner.sheet],
                                         charts[owner.sheet].index(owner.i, owner.j),
                                         direction_map_of(level, {sheet, x, z})});
                   });
    return ghosts;
}

}  // namespace

LandGrid ErodedTileCache::read(int level, int sheet, const Region& region) const {
    assert(level >= base_level && level <= model_.last_level());
    return assemble(level, sheet, region,
                    get_or_erode_tiles(level, split_by_owning_sheet(level, boxes_of(sheet, region))));
}

void ErodedTileCache::prefetch(int level, const SheetBoxes& boxes) const {
    if (level == base_level || cache_bytes_ < min_cached_batches * prefetch_batch_side * prefetch_batch_side *
                                                  CachedLand::node_bytes)
        return;
    for_each_box(split_by_owning_sheet(level, boxes), [&](int sheet, const Region& box) {
        for (const Region& batch : squares_over(level, sheet, box, prefetch_batch_side)) {
            batches_in_progress_.get({level, sheet, batch.x, batch.z}, [&] {
                std::ignore = get_or_erode_tiles(level, boxes_of(sheet, batch));
                return BatchMarker{};
            });
        }
    });
}

ErodedTileCache::PinnedTiles ErodedTileCache::get_or_erode_tiles(int level, const SheetBoxes& owners) const {
    PinnedTiles tiles;
    // The base level is held whole by the model, and needs no tiles.
    if (level == base_level) return tiles;
    std::vector<std::pair<int, Region>> missing;
    SheetBoxes wanted;
    for_each_box(owners, [&](int sheet, const Region& box) {
        for (const Region& tile : squares_over(level, sheet, box, eroded_tile_side)) {
            // Pin the tile if it is cached. The missing ones are eroded together below.
            const ErodedTileKey key = {level, sheet, tile.x, tile.z};
            tiles[key] = tiles_.find(key);
            if (tiles[key]) continue;
            missing.emplace_back(sheet, tile);
            wanted[sheet] = bounds_of(wanted[sheet], tile);
        }
    });
    if (missing.empty()) return tiles;
    const std::map<int, LandGrid> eroded = erode(level, wanted);
    for (const auto& entry : missing) {
        const ErodedTileKey key = {level, entry.first, entry.second.x, entry.second.z};
        tiles[key] =
            tiles_.get(key, [&] { return CachedLand(view_of(eroded.at(entry.first), entry.second)); });
    }
    return tiles;
}

LandGrid ErodedTileCache::assemble(int level, int sheet, const Region& region,
                                   const PinnedTiles& tiles) const {
    // The tile that holds an owned node. The mask rounds down to a multiple of the tile's side.
    const auto tile_at = [&](const SheetVertex& node) -> const CachedLand& {
        if (level == base_level) return model_.base_sheets()[node.sheet];
        return *tiles.at({level, node.sheet, node.i & -std::int64_t{eroded_tile_side},
                          node.j & -std::int64_t{eroded_tile_side}});
    };
    LandGrid land(region, relief::six_neighbours);
    if (const Region own = clipped(region, sheet_side(level)); own.width > 0) {
        for (const Region& tile : blocks_over(own, eroded_tile_side))
            relief::copy_into(view_of(tile_at({sheet, tile.x, tile.z}), overlap(tile, own)), land);
    }
    for_each_ghost(level, sheet, region, [&](std::int64_t x, std::int64_t z, const SheetVertex& owner) {
        const CachedLand& tile = tile_at(owner);
        const auto at_owner = [index = tile.region.index(owner.i, owner.j)](const auto& grid) {
            return grid.data()[index];
        };
        relief::copy_node(tile, at_owner, direction_map_of(level, {sheet, x, z}), land, region.index(x, z));
    });
    return land;
}

std::map<int, LandGrid> ErodedTileCache::erode(int level, const SheetBoxes& wanted) const {
    assert(level > base_level);
    const SheetBoxes bounds = chart_bounds(level, model_.level_params(level), wanted);
    SheetBoxes parents;
    for_each_box(bounds, [&](int sheet, const Region& region) {
        parents[sheet] = relief::parents_of(model_.level_params(level), region);
    });
    const PinnedTiles parent_tiles = get_or_erode_tiles(level - 1, split_by_owning_sheet(level - 1, parents));

    struct ChartInputs {
        relief::LevelParams level;
        relief::LocalConditions conditions;
        LandGrid parent;
        std::vector<relief::GhostNode> ghosts;
    };
    // The charts refer to their inputs, and a deque never moves its elements.
    std::deque<ChartInputs> inputs;
    std::map<int, LandGrid> lands;
    std::vector<relief::LandChart> charts;
    for_each_box(bounds, [&](int sheet, const Region& region) {
        inputs.push_back({model_.style(level, sheet).level, model_.conditions(level, sheet, region),
                          assemble(level - 1, sheet, parents[sheet], parent_tiles),
                          find_ghosts(level, sheet, bounds)});
        const ChartInputs& own = inputs.back();
        LandGrid& land =
            lands.emplace(sheet, model_.uneroded_land(level, sheet, own.parent, region)).first->second;
        charts.push_back({own.level, own.conditions, own.parent, land, own.ghosts});
    });
    relief::erode_charts(charts);
    return lands;
}

}  // namespace tafoni::planet
