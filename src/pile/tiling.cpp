#include "pile/tiling.h"

#include "core/work.h"

namespace tafoni::pile {

StoneTiling::StoneTiling(const StoneSettings& settings, const Random& random)
    : settings_(settings), random_(random), colours_(random.fork("colours")), blocks_(BlockKind::limit) {}

void StoneTiling::prepare(std::span<const BlockKind> kinds, const Context& context) {
    // The kinds still to fill, by dimension. A neighbour is an index into the 3 x 3 x 3 blocks round a block.
    std::array<std::vector<BlockKind>, 4> missing;
    std::vector<bool> is_listed(BlockKind::limit);
    const auto want = [&](BlockKind kind) {
        if (blocks_[kind.number()] || is_listed[kind.number()]) return;
        is_listed[kind.number()] = true;
        missing[kind.dimension()].push_back(kind);
    };
    for (const BlockKind kind : kinds) {
        if (is_listed[kind.number()]) continue;
        want(kind);
        for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
            if (kind.is_bounded_by(neighbour)) want(kind.neighbour_kind(neighbour));
        }
    }
    // Corners first, then edges, faces and interiors. Blocks of one dimension are independent of each other.
    for (int dimension = 0; dimension < 4; ++dimension) {
        report_progress(context, "filling tiles", dimension / 4.0);
        parallel_for(context, missing[dimension].size(), [&](std::size_t i) {
            const BlockKind kind = missing[dimension][i];
            BoundingBlocks bounds{};
            for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
                if (kind.is_bounded_by(neighbour)) bounds[neighbour] = &block(kind.neighbour_kind(neighbour));
            }
            blocks_[kind.number()] = std::make_unique<const TileBlock>(
                fill_block(kind, bounds, settings_, random_.fork("block", kind.number())));
        });
    }
}

}  // namespace tafoni::pile
