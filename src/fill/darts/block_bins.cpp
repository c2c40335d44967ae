// A counting sort, whose two passes each run over chunks of the shapes in parallel.
#include "fill/darts/block_bins.h"

#include "core/work.h"
#include "fill/collision.h"

#include <cassert>

namespace tafoni::fill {
namespace {

constexpr std::size_t max_bin_chunks = 32;
constexpr std::size_t min_shapes_per_bin_chunk = 2048;

/// Visits the index of each block within `range` of `centre` on every axis, once, wrapping round if
/// `periodic`.
template <class Visit>
void for_each_block_near(const DartGrid& grid, bool periodic, const glm::dvec3& centre, double range,
                         const Visit& visit) {
    const glm::ivec3& blocks = grid.blocks();
    glm::ivec3 low = grid.block_at(centre - range);
    glm::ivec3 high = grid.block_at(centre + range);
    if (periodic) {
        high = glm::min(high, low + blocks - 1);
    } else {
        low = glm::max(low, 0);
        high = glm::min(high, blocks - 1);
    }
    const auto wrap = [](int index, int count) {
        return index >= 0 && index < count ? index : (index % count + count) % count;
    };
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x)
                visit(grid.index_of({wrap(x, blocks.x), wrap(y, blocks.y), wrap(z, blocks.z)}));
        }
    }
}

}  // namespace

BlockBins::BlockBins(const ResolvedPlan& plan, const Placements& placements, const ShapeBatch& batch,
                     const DartGrid& grid, const Context& context)
    : starts_(grid.block_count() + 1) {
    assert(batch.first <= placements.size());
    const std::size_t chunks = std::min(batch.first / min_shapes_per_bin_chunk + 1, max_bin_chunks);
    // Calls visit(cursor, shape index) for each shape and each block near it. Every chunk has its own cursor
    // for every block, at chunk * block_count + block.
    const auto pass = [&](const auto& visit) {
        parallel_for(context, chunks, [&](std::size_t chunk) {
            const std::size_t end = batch.first * (chunk + 1) / chunks;
            for (std::size_t index = batch.first * chunk / chunks; index < end; ++index) {
                for_each_block_near(
                    grid, plan.container.periodic, placements.positions[index],
                    bounding_radius_of(plan, placements, index) + batch.max_free_radius,
                    [&](std::size_t block) { visit(chunk * grid.block_count() + block, index); });
            }
        });
    };
    // Count, turn the counts into offsets (by block, and then by chunk), and scatter.
    std::vector<std::size_t> cursors(chunks * grid.block_count());
    pass([&](std::size_t cursor, std::size_t /*index*/) { ++cursors[cursor]; });
    std::size_t total = 0;
    for (std::size_t block = 0; block < grid.block_count(); ++block) {
        for (std::size_t cursor = block; cursor < cursors.size(); cursor += grid.block_count())
            total += std::exchange(cursors[cursor], total);
        starts_[block + 1] = total;
    }
    shapes_ = std::make_unique_for_overwrite<std::uint32_t[]>(total);
    pass([&](std::size_t cursor, std::size_t index) { shapes_[cursors[cursor]++] = index; });
}

}  // namespace tafoni::fill
