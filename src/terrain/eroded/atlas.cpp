#include "terrain/eroded/atlas.h"

#include "asset/blocks.h"

#include <vector>

namespace tafoni::terrain {
namespace {

using relief::KeptLand;
using relief::Land;

/// Land is kept in squares of this many nodes. All that a request lacks are made together, under one apron.
constexpr int block_nodes = 64;

/// A level is prepared only if it takes at most this share of the cache, or it would push itself out.
constexpr double prepared_share = 0.6;

bool covers(const KeptLand* patch, const Region& region) {
    return patch && overlap(patch->region, region) == region;
}

}  // namespace

Atlas::Atlas(const TerrainParams& params, const Lattice& lattice, std::size_t cache_bytes,
             const Context& context)
    : plane_(params, lattice), cache_bytes_(cache_bytes), blocks_(cache_bytes) {
    if (!plane_.surroundings()) return;
    inlay_.emplace(params, lattice, plane_);
    inlay_->lay([this](int level, const Region& region) { return plane_land(level, region); }, context);
}

void Atlas::read(int level, const Region& region, Reuse reuse, const Reader& reader) const {
    const bool near_grid = patch(level) && overlap(patch(level)->region, region).size() > 0;
    const KeptLand* shown = near_grid ? inlay_->shown_patch(level) : nullptr;
    if (!covers(shown, region)) read_blocks(level, region, reuse, reader);
    if (shown) reader(view_of(*shown, region));
}

void Atlas::prepare_parents(int level, const Region& region, int side, const Context& context) const {
    if (level == 0 || covers(patch(level), region)) return;
    const Region parents = plane_.parents_of(level, region).aligned(block_nodes);
    const bool fits = static_cast<double>(parents.width) * parents.height * KeptLand::node_bytes <
                      prepared_share * static_cast<double>(cache_bytes_);
    const auto is_kept = [&](const Region& block) {
        return blocks_.find({level - 1, block.x, block.z}) != nullptr;
    };
    if (fits && std::ranges::all_of(blocks_over(parents, block_nodes), is_kept)) return;
    prepare_parents(level - 1, parents, side, context);
    if (!fits) return;

    // Pieces are whole blocks, so that none is made twice. However small the level, two threads share it.
    const Extent<int> blocks = {parents.width / block_nodes, parents.height / block_nodes};
    const int usual = std::max(side / block_nodes, 1);
    const int rows =
        context.executor->concurrency() > 1 ? std::min(usual, std::max(blocks.height / 2, 1)) : usual;
    for_each_block(context, blocks, {usual, rows}, [&](const Block& piece) {
        const Region nodes = {parents.x + piece.column * block_nodes, parents.z + piece.row * block_nodes,
                              piece.width * block_nodes, piece.height * block_nodes};
        read_blocks(level - 1, nodes, Reuse::likely, [](const relief::LandView& /*land*/) {});
    });
}

void Atlas::read_blocks(int level, const Region& region, Reuse reuse, const Reader& reader) const {
    if (covers(patch(level), region)) return reader(view_of(*patch(level), region));
    const auto make = [&](const Region& wanted) {
        Land land = plane_land(level, wanted);
        if (patch(level)) relief::copy_into(view_of(*patch(level), land.region), land);
        return land;
    };
    if (reuse == Reuse::unlikely) return reader(view_of(make(region), region));

    std::vector<Region> missing;
    for (const Region& block : blocks_over(region, block_nodes)) {
        const auto kept = blocks_.find({level, block.x, block.z});
        kept ? reader(view_of(*kept, region)) : missing.push_back(block);
    }
    if (missing.empty()) return;
    Region bounds;
    for (const Region& block : missing) bounds = bounds_of(bounds, block);
    const Land land = make(bounds);
    for (const Region& block : missing) {
        blocks_.get({level, block.x, block.z}, [&] { return KeptLand(view_of(land, block)); });
        reader(view_of(land, overlap(block, region)));
    }
}

Land Atlas::plane_land(int level, const Region& region) const {
    if (level == 0) return plane_.root(region);
    Land parent(plane_.parents_of(level, region));
    read_blocks(level - 1, parent.region, cache_bytes_ > 0 ? Reuse::likely : Reuse::unlikely,
                [&](const relief::LandView& part) { relief::copy_into(part, parent); });
    return plane_.refined(level, region, parent);
}

}  // namespace tafoni::terrain
