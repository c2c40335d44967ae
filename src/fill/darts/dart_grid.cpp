#include "fill/darts/dart_grid.h"

#include "core/math.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

/// Targets for the grid's fineness. `shapes_per_block` counts the shapes placed so far.
struct GridResolution {
    double darts_per_leaf;
    double shapes_per_block;
};

/// Darts among balls (circles or spheres) are culled with SIMD, so leaves can be large. Other shapes are
/// queried one dart at a time, and each surviving dart is tested against all the shapes in its block.
constexpr GridResolution ball_resolution = {256, 1500};
constexpr GridResolution shape_resolution = {32, 60};

/// Enough blocks to keep many threads busy, provided that there are enough leaves.
constexpr double min_blocks = 64;
constexpr double min_leaves_per_block = 16;
constexpr double max_leaves_per_axis = 1 << 30;

/// The unrounded number of cells along each axis that divides `size` into about `count` near-cubes.
glm::dvec3 cells_per_axis(const glm::dvec3& size, double count) {
    std::array<int, 3> axes = {0, 1, 2};
    std::ranges::stable_sort(axes, {}, [&](int axis) { return size[axis]; });
    glm::dvec3 cells(1);
    // An axis shorter than a cell's side is left undivided. Starting with the shortest, set such axes aside,
    // and recompute the side from the remaining ones.
    for (int undivided = 0; undivided < 3; ++undivided) {
        double measure = 1;
        for (int i = undivided; i < 3; ++i) measure *= size[axes[i]];
        const double side = math::pow(measure / count, 1.0 / (3 - undivided));
        if (size[axes[undivided]] <= side) continue;
        for (int i = undivided; i < 3; ++i) cells[axes[i]] = size[axes[i]] / side;
        break;
    }
    return cells;
}

}  // namespace

DartGrid::DartGrid(const ResolvedPlan& plan, const ShapeBatch& batch)
    : origin_(plan.container.box.low),
      key_random_(batch.random.fork("leaves")),
      count_random_(batch.random.fork("counts")),
      detail_random_(batch.random.fork("details")) {
    const GridResolution resolution = plan.all_balls() ? ball_resolution : shape_resolution;
    const glm::dvec3 size = plan.container.box.size();
    const double wanted_leaves = batch.darts() / resolution.darts_per_leaf;
    const double wanted_blocks = std::max(static_cast<double>(batch.first) / resolution.shapes_per_block,
                                          std::min(min_blocks, wanted_leaves / min_leaves_per_block));
    const glm::dvec3 blocks = glm::floor(cells_per_axis(size, wanted_blocks));
    const glm::dvec3 leaves =
        blocks * glm::ceil(glm::min(cells_per_axis(size, wanted_leaves), max_leaves_per_axis) / blocks);
    blocks_ = blocks;
    leaves_per_block_ = leaves / blocks;
    leaf_size_ = size / leaves;
    blocks_per_metre_ = {blocks.x / size.x, size.y > 0 ? blocks.y / size.y : 0, blocks.z / size.z};

    // Tabulate the Poisson distribution of a leaf's darts.
    const double leaf_count = leaves.x * leaves.y * leaves.z;
    const double mean = std::min(batch.darts() / leaf_count, resolution.darts_per_leaf);
    expected_darts_ = mean * leaf_count;
    double probability = math::exp(-mean);
    double cumulative = 0;
    for (int count = 1; count < max_darts_per_leaf; probability *= mean / count, ++count) {
        cumulative += probability;
        poisson_cdf_[count] = static_cast<std::uint64_t>(std::min(cumulative, 1.0) * 0x1p63);
    }
}

glm::ivec3 DartGrid::first_leaf(std::size_t block) const {
    assert(block < block_count());
    const auto index = static_cast<int>(block);
    return glm::ivec3(index % blocks_.x, index / blocks_.x % blocks_.y, index / blocks_.x / blocks_.y) *
           leaves_per_block_;
}

Dart DartGrid::dart_of(const glm::dvec3& leaf_corner, std::uint64_t key, std::uint32_t code) const {
    const std::uint64_t bits = detail_random_.bits(static_cast<std::int64_t>(key + code));
    const bool flat = is_flat();
    const int field_bits = subcell_bits(flat);
    const std::uint32_t mask = (1U << field_bits) - 1;
    // A coordinate within the leaf is a fixed-point fraction. The code gives its upper `field_bits` bits, and
    // the hash's low half its lower bits. The hash's high half is the time.
    const auto fraction = [&](int field) {
        const auto fixed_point = (code >> field * field_bits & mask) << field_bits |
                                 (static_cast<std::uint32_t>(bits) >> field * field_bits & mask);
        return (fixed_point + 0.5) / static_cast<double>(std::uint64_t{1} << 2 * field_bits);
    };
    return {leaf_corner + leaf_size_ * glm::dvec3(fraction(0), flat ? 0 : fraction(2), fraction(1)), 0,
            static_cast<std::uint32_t>(bits >> 32)};
}

}  // namespace tafoni::fill
