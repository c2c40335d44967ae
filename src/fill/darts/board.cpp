#include "fill/darts/board.h"

#include "core/math.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

struct Grain {
    double darts_per_leaf;
    double shapes_per_block;
};

/// Darts among balls are sifted by the vector, so leaves can be large. Other shapes are asked one dart at a
/// time, and each dart that is left is tested against its whole block.
constexpr Grain ball_grain = {256, 1500};
constexpr Grain shape_grain = {32, 60};

/// Enough to keep many threads busy, where there are leaves enough.
constexpr double least_blocks = 64;
constexpr double least_leaves_per_block = 16;
constexpr double most_leaves_per_axis = 1 << 30;

/// How to cut `size` into about `count` cells that are nearly cubes, before rounding.
glm::dvec3 cuts_of(const glm::dvec3& size, double count) {
    std::array<int, 3> axes = {0, 1, 2};
    std::ranges::stable_sort(axes, {}, [&](int axis) { return size[axis]; });
    glm::dvec3 cuts(1);
    // A side that is shorter than a cell stays whole.
    for (int whole = 0; whole < 3; ++whole) {
        double measure = 1;
        for (int i = whole; i < 3; ++i) measure *= size[axes[i]];
        const double side = math::pow(measure / count, 1.0 / (3 - whole));
        if (size[axes[whole]] <= side) continue;
        for (int i = whole; i < 3; ++i) cuts[axes[i]] = size[axes[i]] / side;
        break;
    }
    return cuts;
}

}  // namespace

Board::Board(const Layout& layout, const Batch& batch)
    : origin_(layout.container.box.low),
      keys_(batch.random.fork("leaves")),
      counts_(batch.random.fork("counts")),
      details_(batch.random.fork("details")) {
    const Grain grain = layout.is_round() ? ball_grain : shape_grain;
    const glm::dvec3 size = layout.container.box.size();
    const double wanted_leaves = batch.darts() / grain.darts_per_leaf;
    const double wanted_blocks = std::max(static_cast<double>(batch.first) / grain.shapes_per_block,
                                          std::min(least_blocks, wanted_leaves / least_leaves_per_block));
    const glm::dvec3 blocks = glm::floor(cuts_of(size, wanted_blocks));
    const glm::dvec3 leaves =
        blocks * glm::ceil(glm::min(cuts_of(size, wanted_leaves), most_leaves_per_axis) / blocks);
    blocks_ = blocks;
    leaves_per_block_ = leaves / blocks;
    leaf_size_ = size / leaves;
    blocks_per_metre_ = {blocks.x / size.x, size.y > 0 ? blocks.y / size.y : 0, blocks.z / size.z};

    const double leaf_count = leaves.x * leaves.y * leaves.z;
    const double mean = std::min(batch.darts() / leaf_count, grain.darts_per_leaf);
    darts_ = mean * leaf_count;
    double chance = math::exp(-mean);
    double fewer = 0;
    for (int count = 1; count < most_darts; chance *= mean / count, ++count) {
        fewer += chance;
        chance_of_fewer_[count] = static_cast<std::uint64_t>(std::min(fewer, 1.0) * 0x1p63);
    }
}

glm::ivec3 Board::first_leaf(std::size_t block) const {
    const auto index = static_cast<int>(block);
    return glm::ivec3(index % blocks_.x, index / blocks_.x % blocks_.y, index / blocks_.x / blocks_.y) *
           leaves_per_block_;
}

Dart Board::dart_of(const glm::dvec3& leaf_corner, std::uint64_t key, std::uint32_t word) const {
    const std::uint64_t bits = details_.bits(static_cast<std::int64_t>(key + word));
    const bool flat = is_flat();
    const int width = speck_bits(flat);
    const std::uint32_t mask = (1U << width) - 1;
    // The word gives the upper half of each coordinate, and the hash the lower half and the time.
    const auto share = [&](int field) {
        const auto whole = (word >> field * width & mask) << width |
                           (static_cast<std::uint32_t>(bits) >> field * width & mask);
        return (whole + 0.5) / static_cast<double>(std::uint64_t{1} << 2 * width);
    };
    return {leaf_corner + leaf_size_ * glm::dvec3(share(0), flat ? 0 : share(2), share(1)), 0,
            static_cast<std::uint32_t>(bits >> 32)};
}

}  // namespace tafoni::fill
