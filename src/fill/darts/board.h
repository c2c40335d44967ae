#pragma once

#include "fill/darts/batch.h"

#include <array>

namespace tafoni::fill {

/// The container's box as equal blocks of equal leaves. Each leaf's darts follow from a hash of its place.
class Board {
public:
    /// No leaf has more darts.
    static constexpr int most_darts = 512;

    Board(const Layout& layout, const Batch& batch);

    [[nodiscard]] bool is_flat() const { return leaf_size_.y == 0; }
    [[nodiscard]] const glm::dvec3& leaf_size() const { return leaf_size_; }
    [[nodiscard]] const glm::ivec3& leaves_per_block() const { return leaves_per_block_; }
    [[nodiscard]] const glm::ivec3& blocks() const { return blocks_; }
    [[nodiscard]] std::size_t block_count() const {
        return static_cast<std::size_t>(blocks_.x) * blocks_.y * blocks_.z;
    }

    [[nodiscard]] std::size_t index_of(const glm::ivec3& block) const {
        return (static_cast<std::size_t>(block.z) * blocks_.y + block.y) * blocks_.x + block.x;
    }
    /// It may lie beyond the board.
    [[nodiscard]] glm::ivec3 block_at(const glm::dvec3& point) const {
        return glm::floor((point - origin_) * blocks_per_metre_);
    }
    [[nodiscard]] glm::ivec3 first_leaf(std::size_t block) const;
    [[nodiscard]] Box box_of(const glm::ivec3& first_leaf, const glm::ivec3& leaves) const {
        return {origin_ + glm::dvec3(first_leaf) * leaf_size_,
                origin_ + glm::dvec3(first_leaf + leaves) * leaf_size_};
    }

    /// The darts that the whole board is expected to have. That is what the batch asked for, unless it asked
    /// for more than a board can number.
    [[nodiscard]] double darts() const { return darts_; }

    [[nodiscard]] std::uint64_t key_of(const glm::ivec3& leaf) const {
        return keys_.bits(leaf.x, std::int64_t{leaf.z} << 32 | leaf.y);
    }

    [[nodiscard]] int darts_in(std::uint64_t key) const {
        const std::uint64_t chance = counts_.bits(static_cast<std::int64_t>(key)) >> 1;
        int count = 0;
        for (int bit = most_darts / 2; bit > 0; bit /= 2)
            count += chance >= chance_of_fewer_[count + bit] ? bit : 0;
        return count;
    }

    /// A dart is first a 32-bit word, which says in which speck of its leaf it lies: so many bits for each
    /// axis.
    static constexpr int speck_bits(bool flat) { return flat ? 16 : 10; }

    /// The whole dart, but for its room.
    [[nodiscard]] Dart dart_of(const glm::dvec3& leaf_corner, std::uint64_t key, std::uint32_t word) const;

private:
    glm::dvec3 origin_;
    glm::ivec3 blocks_;
    glm::ivec3 leaves_per_block_;
    glm::dvec3 leaf_size_;
    glm::dvec3 blocks_per_metre_;
    double darts_;
    Random keys_;
    Random counts_;
    Random details_;
    /// Poisson's distribution, out of 2^63.
    std::array<std::uint64_t, most_darts> chance_of_fewer_{};
};

}  // namespace tafoni::fill
