// Rejects the random trial positions (darts) at which a new shape would clearly hit a shape placed earlier,
// so that few darts need a full overlap test. Shapes are placed in batches of similar size. The container is
// divided into blocks, and each block into small cells (leaves), which hold the darts.
//
// For each block, `begin_block` gathers the earlier shapes nearby as obstacles. `cull_block` then subdivides
// the block, calling `may_have_room` on each cell and `filter_darts` on each leaf that remains. If the new
// shape is a ball (circle or sphere), a dart is tested by its distance to the obstacles. For any other shape,
// a few balls inside the shape (probes) are tested. The darts that pass are called candidates.
#pragma once

#include "fill/collision.h"
#include "fill/darts/block_bins.h"

namespace tafoni::fill {

/// The read-only state that all steps and threads share while they work on one batch.
struct BatchState {
    const ResolvedPlan& plan;
    const Placements& placements;
    const ShapeBatch& batch;
    const DartGrid& grid;
    const BlockBins& bins;  ///< The earlier shapes near each block.
    /// For each prototype (distinct shape), a few balls inside it. If one hits an obstacle, so does the
    /// shape.
    const std::vector<std::vector<Ball>>& probes;

    /// One past the last shape to place. Darts are thrown for the whole batch, even if the filling stops
    /// within it.
    [[nodiscard]] std::size_t end() const { return std::min(batch.end, plan.count); }
};

/// An earlier shape, or a periodic image of one, approximated by its bounding and inscribed balls.
struct Obstacle {
    Ball bounding;
    Ball inscribed;
};

/// A node of the k-d subdivision of a block: a box of leaves, and the obstacles that may touch a shape whose
/// dart is in the box.
struct KdCell {
    glm::ivec3 first;   ///< The grid coordinates of the lowest leaf.
    glm::ivec3 leaves;  ///< The number of leaves along each axis.
    /// Indices into `DartFilter::obstacles`.
    std::span<const std::uint32_t> nearby_obstacles;
    bool near_wall;  ///< Whether such a shape may touch the container's wall.
};

/// The work done in throwing and filtering darts.
struct ThrowStats {
    std::size_t leaves = 0;          ///< Leaves that survived culling.
    std::size_t darts_thrown = 0;    ///< Darts in those leaves.
    std::size_t darts_filtered = 0;  ///< Darts that survived culling, and so reached the filter.
    FacetWork facet_work = 0;        ///< The counted cost of queries on outlines and meshes.

    ThrowStats& operator+=(const ThrowStats& other) {
        leaves += other.leaves;
        darts_thrown += other.darts_thrown;
        darts_filtered += other.darts_filtered;
        facet_work += other.facet_work;
        return *this;
    }
};

/// Collects, block by block, the darts at which a shape of the batch may fit among the earlier batches. Each
/// parallel task has its own filter.
class DartFilter {
public:
    explicit DartFilter(const BatchState& state);

    /// Gathers the obstacles of `block`. The candidates of previous blocks are kept.
    void begin_block(std::size_t block);

    [[nodiscard]] const DartGrid& grid() const { return state_.grid; }
    [[nodiscard]] const ShapeBatch& batch() const { return state_.batch; }
    [[nodiscard]] bool has_wall() const { return wall_.has_value(); }
    [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }

    /// False if signed distances prove that the whole cell is too deep inside an obstacle or the wall to hold
    /// a valid dart. Clears `cell.near_wall` if the wall is out of range.
    [[nodiscard]] bool may_have_room(KdCell& cell) {
        return (all_balls_ && !cell.near_wall) || test_cell_against_sdfs(cell);
    }

    /// Tests a leaf's darts, and keeps the candidates. `key` is the leaf's hash, and `thrown` its number of
    /// darts. Each dart that survived culling is given by a code for its position in the leaf.
    void filter_darts(const KdCell& leaf, std::uint64_t key, int thrown,
                      std::span<const std::uint32_t> codes);

    [[nodiscard]] const ThrowStats& stats() const { return stats_; }
    [[nodiscard]] std::vector<Dart>& candidates(std::size_t prototype) { return candidates_[prototype]; }

private:
    /// A body's signed distance queries, with their cost added to the statistics.
    [[nodiscard]] Range distance_bounds(const CollisionBody& body, const glm::dvec3& point);
    [[nodiscard]] double distance(const CollisionBody& body, const glm::dvec3& point);

    [[nodiscard]] bool test_cell_against_sdfs(KdCell& cell);
    /// Sets `leaf_neighbours_` to the bodies that a shape with its dart in the leaf could touch.
    void find_neighbours(const KdCell& leaf, const Box& box);
    /// The radius of the largest ball that fits at `position` among the obstacles and the wall.
    [[nodiscard]] float free_radius_at(const glm::dvec3& position, const KdCell& leaf);
    /// A cheap necessary condition for a shape to fit: its inscribed ball and its probes hit nothing.
    [[nodiscard]] bool probes_fit(const Dart& dart, std::size_t prototype);

    const BatchState& state_;
    bool all_balls_;  ///< Whether every shape is a circle or a sphere.
    std::optional<CollisionBody> wall_;
    RotationSampler rotation_sampler_;
    /// These two assign each dart to a prototype.
    DiscreteDistribution prototype_distribution_;
    Random prototype_random_;

    std::vector<Obstacle> obstacles_;
    /// One per obstacle, or empty if all shapes are balls.
    std::vector<CollisionBody> bodies_;
    /// The bodies in range of the current leaf, and of the current dart.
    std::vector<const CollisionBody*> leaf_neighbours_;
    std::vector<const CollisionBody*> dart_neighbours_;

    /// By prototype.
    std::vector<std::vector<Dart>> candidates_;
    ThrowStats stats_;
};

}  // namespace tafoni::fill
