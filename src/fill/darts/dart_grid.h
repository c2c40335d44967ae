// Generates the random trial positions (darts) for one batch of similarly sized shapes in a space filling.
// The darts form a Poisson point process on a grid. Each cell's darts are derived from a hash of its
// coordinates, so cells that lie inside earlier shapes can be skipped without generating their darts.
#pragma once

#include "fill/darts/batch.h"

#include <array>

namespace tafoni::fill {

/// Divides the container's box into equal blocks (the units of parallel work and of the broad phase), and
/// each block into equal cells called leaves. A leaf's darts follow from a hash of its coordinates, which is
/// called its key. Lengths are in metres. A 2D grid is flat: it has one leaf along Y, of height 0.
class DartGrid {
public:
    /// An exclusive upper bound.
    static constexpr int max_darts_per_leaf = 512;

    DartGrid(const ResolvedPlan& plan, const ShapeBatch& batch);

    [[nodiscard]] bool is_flat() const { return leaf_size_.y == 0; }
    [[nodiscard]] const glm::dvec3& leaf_size() const { return leaf_size_; }
    [[nodiscard]] const glm::ivec3& leaves_per_block() const { return leaves_per_block_; }
    /// The number of blocks along each axis.
    [[nodiscard]] const glm::ivec3& blocks() const { return blocks_; }
    [[nodiscard]] std::size_t block_count() const {
        return static_cast<std::size_t>(blocks_.x) * blocks_.y * blocks_.z;
    }

    [[nodiscard]] std::size_t index_of(const glm::ivec3& block) const {
        return (static_cast<std::size_t>(block.z) * blocks_.y + block.y) * blocks_.x + block.x;
    }
    /// The coordinates of the block that holds `point`. They may lie outside the grid.
    [[nodiscard]] glm::ivec3 block_at(const glm::dvec3& point) const {
        return glm::floor((point - origin_) * blocks_per_metre_);
    }
    /// The grid coordinates of a block's lowest leaf.
    [[nodiscard]] glm::ivec3 first_leaf(std::size_t block) const;
    [[nodiscard]] Box box_of(const glm::ivec3& first_leaf, const glm::ivec3& leaves) const {
        return {origin_ + glm::dvec3(first_leaf) * leaf_size_,
                origin_ + glm::dvec3(first_leaf + leaves) * leaf_size_};
    }

    /// The expected number of darts in the whole grid. That is the number that the batch asked for, unless it
    /// would take more leaves than can be indexed.
    [[nodiscard]] double darts() const { return expected_darts_; }

    [[nodiscard]] std::uint64_t key_of(const glm::ivec3& leaf) const {
        return key_random_.bits(leaf.x, std::int64_t{leaf.z} << 32 | leaf.y);
    }

    /// A leaf's number of darts, by binary search of the Poisson CDF.
    [[nodiscard]] int darts_in(std::uint64_t key) const {
        // 63 random bits, to match the scale of the CDF.
        const std::uint64_t u = count_random_.bits(static_cast<std::int64_t>(key)) >> 1;
        int count = 0;
        for (int bit = max_darts_per_leaf / 2; bit > 0; bit /= 2)
            count += u >= poisson_cdf_[count + bit] ? bit : 0;
        return count;
    }

    /// For culling, a dart is only a random 32-bit code that picks a subcell of its leaf. The code packs X, Z
    /// and (in 3D) Y, from the low bits up, with this many bits each.
    static constexpr int subcell_bits(bool flat) { return flat ? 16 : 10; }

    /// Expands a code to the dart's full position, and its time, which orders the darts. `Dart::free_radius`
    /// is left at 0.
    [[nodiscard]] Dart dart_of(const glm::dvec3& leaf_corner, std::uint64_t key, std::uint32_t code) const;

private:
    glm::dvec3 origin_;
    glm::ivec3 blocks_;
    glm::ivec3 leaves_per_block_;
    glm::dvec3 leaf_size_;
    glm::dvec3 blocks_per_metre_;
    double expected_darts_;
    Random key_random_;     ///< Hashes a leaf's coordinates to its key.
    Random count_random_;   ///< Hashes a key to the leaf's number of darts.
    Random detail_random_;  ///< Hashes a key and a code to the dart's time and position in its subcell.
    /// Element n is the probability of fewer than n darts in a leaf, scaled by 2^63.
    std::array<std::uint64_t, max_darts_per_leaf> poisson_cdf_{};
};

}  // namespace tafoni::fill
