// A counting sort, whose two passes each run over stretches of the shapes in parallel.
#include "fill/darts/bins.h"

#include "core/work.h"
#include "fill/body.h"

namespace tafoni::fill {
namespace {

constexpr std::size_t most_stretches = 32;
constexpr std::size_t least_stretch = 2048;

template <class Visit>
void for_each_block_near(const Board& board, bool periodic, const glm::dvec3& centre, double range,
                         const Visit& visit) {
    const glm::ivec3& blocks = board.blocks();
    glm::ivec3 low = board.block_at(centre - range);
    glm::ivec3 high = board.block_at(centre + range);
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
                visit(board.index_of({wrap(x, blocks.x), wrap(y, blocks.y), wrap(z, blocks.z)}));
        }
    }
}

}  // namespace

Bins::Bins(const Layout& layout, const Placements& placements, const Batch& batch, const Board& board,
           const Context& context)
    : starts_(board.block_count() + 1) {
    const std::size_t stretches = std::min(batch.first / least_stretch + 1, most_stretches);
    const auto pass = [&](const auto& visit) {
        parallel_for(context, stretches, [&](std::size_t stretch) {
            const std::size_t end = batch.first * (stretch + 1) / stretches;
            for (std::size_t index = batch.first * stretch / stretches; index < end; ++index) {
                for_each_block_near(
                    board, layout.container.periodic, placements.positions[index],
                    reach_of(layout, placements, index) + batch.most_room,
                    [&](std::size_t block) { visit(stretch * board.block_count() + block, index); });
            }
        });
    };
    std::vector<std::size_t> cursors(stretches * board.block_count());
    pass([&](std::size_t cursor, std::size_t /*index*/) { ++cursors[cursor]; });
    std::size_t total = 0;
    for (std::size_t block = 0; block < board.block_count(); ++block) {
        for (std::size_t cursor = block; cursor < cursors.size(); cursor += board.block_count())
            total += std::exchange(cursors[cursor], total);
        starts_[block + 1] = total;
    }
    shapes_ = std::make_unique_for_overwrite<std::uint32_t[]>(total);
    pass([&](std::size_t cursor, std::size_t index) { shapes_[cursors[cursor]++] = index; });
}

}  // namespace tafoni::fill
