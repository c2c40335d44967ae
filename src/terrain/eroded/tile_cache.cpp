#include "terrain/eroded/tile_cache.h"

#include "asset/blocks.h"

#include <cassert>
#include <vector>

namespace tafoni::terrain {
namespace {

using relief::CachedLand;
using relief::LandGrid;

/// The side of a cached tile, in nodes. All the tiles that a request lacks are generated together, with one
/// apron.
constexpr int cache_tile_nodes = 64;

/// A level is prepared only if it needs at most this fraction of the cache. Otherwise it would evict itself.
constexpr double max_prepared_fraction = 0.72;

bool patch_covers(const CachedLand* patch, const Region& region) {
    return patch && overlap(patch->region, region) == region;
}

}  // namespace

ErodedTileCache::ErodedTileCache(const TerrainParams& params, const LatticeLevels& lattice,
                                 std::size_t cache_bytes, const Context& context)
    : erosion_(params, lattice), cache_bytes_(cache_bytes), tiles_(cache_bytes) {
    if (!erosion_.dem_blender()) return;
    dem_patches_.emplace(params, lattice, erosion_);
    dem_patches_->build([this](int level, const Region& region) { return procedural_land(level, region); },
                        context);
}

void ErodedTileCache::read(int level, const Region& region, Reuse reuse, const Reader& reader) const {
    assert(level >= 0 && level < std::ssize(styles().drained));
    const bool near_dem = patch(level) && overlap(patch(level)->region, region).size() > 0;
    // The DEM's patch is passed last, so that it overwrites the tiles under it.
    if (!patch_covers(patch(level), region)) read_tiles(level, region, reuse, reader);
    if (near_dem) dem_patches_->read_output_patch(level, region, reader);
}

void ErodedTileCache::read_heights(int level, const Region& region, Reuse reuse, const Reader& reader) const {
    if (reuse == Reuse::likely || patch(level)) return read(level, region, reuse, reader);
    reader(view_of(procedural_land(level, region, Routing::as_heights_need), region));
}

void ErodedTileCache::prepare_parents(int level, const Region& region, int side,
                                      const Context& context) const {
    if (level == 0 || patch_covers(patch(level), region)) return;
    const Region parents = erosion_.parents_of(level, region).aligned(cache_tile_nodes);
    const bool fits_in_cache = static_cast<double>(parents.width) * parents.height * CachedLand::node_bytes <
                               max_prepared_fraction * static_cast<double>(cache_bytes_);
    const auto is_cached = [&](const Region& tile) {
        return tiles_.find({level - 1, tile.x, tile.z}) != nullptr;
    };
    if (fits_in_cache && std::ranges::all_of(blocks_over(parents, cache_tile_nodes), is_cached)) return;
    prepare_parents(level - 1, parents, side, context);
    if (!fits_in_cache) return;

    // Each job is a rectangle of whole tiles, so that no tile is generated twice. With several threads, a job
    // takes at most half of the rows, so that even a small level runs in parallel.
    const Extent<int> tile_counts = {parents.width / cache_tile_nodes, parents.height / cache_tile_nodes};
    const int job_tiles = std::max(side / cache_tile_nodes, 1);
    const int job_rows = context.executor->concurrency() > 1
                             ? std::min(job_tiles, std::max(tile_counts.height / 2, 1))
                             : job_tiles;
    for_each_block(context, tile_counts, {job_tiles, job_rows}, [&](const Block& job) {
        const Region nodes = {parents.x + job.column * cache_tile_nodes,
                              parents.z + job.row * cache_tile_nodes, job.width * cache_tile_nodes,
                              job.height * cache_tile_nodes};
        read_tiles(level - 1, nodes, Reuse::likely, [](const relief::LandView& /*land*/) {});
    });
}

void ErodedTileCache::read_tiles(int level, const Region& region, Reuse reuse, const Reader& reader) const {
    if (patch_covers(patch(level), region)) return reader(view_of(*patch(level), region));
    const auto generate = [&](const Region& wanted) {
        LandGrid land = procedural_land(level, wanted);
        if (patch(level)) relief::copy_into(view_of(*patch(level), land.region), land);
        return land;
    };
    if (reuse == Reuse::unlikely) return reader(view_of(generate(region), region));

    // Serve the cached tiles, then generate the bounding rectangle of the missing ones.
    std::vector<Region> missing;
    for (const Region& tile : blocks_over(region, cache_tile_nodes)) {
        const auto cached = tiles_.find({level, tile.x, tile.z});
        cached ? reader(view_of(*cached, region)) : missing.push_back(tile);
    }
    if (missing.empty()) return;
    Region bounds;
    for (const Region& tile : missing) bounds = bounds_of(bounds, tile);
    const LandGrid land = generate(bounds);
    for (const Region& tile : missing) {
        tiles_.get({level, tile.x, tile.z}, [&] { return CachedLand(view_of(land, tile)); });
        reader(view_of(land, overlap(tile, region)));
    }
}

LandGrid ErodedTileCache::procedural_land(int level, const Region& region, Routing routing) const {
    if (level == 0) return erosion_.root(region);
    LandGrid parent(erosion_.parents_of(level, region));
    read_tiles(level - 1, parent.region, cache_bytes_ > 0 ? Reuse::likely : Reuse::unlikely,
               [&](const relief::LandView& part) { relief::copy_into(part, parent); });
    return erosion_.refined(level, region, parent, routing);
}

}  // namespace tafoni::terrain
