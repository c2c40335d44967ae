#include "pile/tiling.h"

#include "core/work.h"

namespace tafoni::pile {

Tiling::Tiling(const Masonry& masonry, const Random& random)
    : masonry_(masonry), random_(random), colours_(random.fork("colours")), blocks_(BlockKind::limit) {}

void Tiling::prepare(std::span<const BlockKind> kinds, const Context& context) {
    std::array<std::vector<BlockKind>, 4> missing;
    std::vector<bool> is_listed(BlockKind::limit);
    const auto want = [&](BlockKind kind) {
        if (blocks_[kind.number()] || is_listed[kind.number()]) return;
        is_listed[kind.number()] = true;
        missing[kind.rank()].push_back(kind);
    };
    for (const BlockKind kind : kinds) {
        if (is_listed[kind.number()]) continue;
        want(kind);
        for (int step = 0; step < step_count; ++step) {
            if (kind.is_bounded_by(step)) want(kind.beside(step));
        }
    }
    for (int rank = 0; rank < 4; ++rank) {
        report_progress(context, "filling tiles", rank / 4.0);
        parallel_for(context, missing[rank].size(), [&](std::size_t i) {
            const BlockKind kind = missing[rank][i];
            Bounds bounds{};
            for (int step = 0; step < step_count; ++step) {
                if (kind.is_bounded_by(step)) bounds[step] = &block(kind.beside(step));
            }
            blocks_[kind.number()] = std::make_unique<const Block>(
                fill_block(kind, bounds, masonry_, random_.fork("block", kind.number())));
        });
    }
}

}  // namespace tafoni::pile
