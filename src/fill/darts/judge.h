#pragma once

#include "fill/body.h"
#include "fill/darts/bins.h"

namespace tafoni::fill {

/// What all who work on one batch share.
struct Throw {
    const Layout& layout;
    const Placements& placements;
    const Batch& batch;
    const Board& board;
    const Bins& bins;
    /// By prototype.
    const std::vector<std::vector<Sphere>>& probes;

    /// Darts are thrown for the whole batch, even if the filling stops within it.
    [[nodiscard]] std::size_t end() const { return std::min(batch.end, layout.count); }
};

/// An earlier shape, or an image of one, as two balls.
struct Obstacle {
    Sphere bounding;
    Sphere core;
};

/// The leaves from `first`, `leaves` along each axis, and what may touch a shape aimed into them.
struct Cell {
    glm::ivec3 first;
    glm::ivec3 leaves;
    /// Indices among the judge's obstacles.
    std::span<const std::uint32_t> near;
    bool near_wall;
};

/// What a throw has cost.
struct Tally {
    std::size_t leaves = 0;  ///< That might have had room.
    std::size_t darts_sifted = 0;
    std::size_t darts_judged = 0;
    FacetWork facet_work = 0;

    Tally& operator+=(const Tally& other) {
        leaves += other.leaves;
        darts_sifted += other.darts_sifted;
        darts_judged += other.darts_judged;
        facet_work += other.facet_work;
        return *this;
    }
};

/// Keeps those darts of a block at which a shape of the batch may fit among the earlier batches.
class Judge {
public:
    explicit Judge(const Throw& shared);

    /// Turns to another block, keeping the darts of the last.
    void enter(std::size_t block);

    [[nodiscard]] const Board& board() const { return shared_.board; }
    [[nodiscard]] const Batch& batch() const { return shared_.batch; }
    [[nodiscard]] bool has_wall() const { return wall_.has_value(); }
    [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }

    /// False if the cell lies too deep in a shape or in the wall, which two balls a shape cannot always tell.
    /// Clears `near_wall` if it can.
    [[nodiscard]] bool may_have_room(Cell& cell) {
        return (all_round_ && !cell.near_wall) || looks_open(cell);
    }

    /// Takes the darts that are left, as `words`, of the `thrown` that a leaf had.
    void judge(const Cell& leaf, std::uint64_t key, int thrown, std::span<const std::uint32_t> words);

    [[nodiscard]] const Tally& tally() const { return tally_; }
    /// Of one prototype.
    [[nodiscard]] std::vector<Dart>& kept(std::size_t prototype) { return kept_[prototype]; }

private:
    /// A body's own, with the work tallied.
    [[nodiscard]] Range distance_bounds(const Body& body, const glm::dvec3& point);
    [[nodiscard]] double distance(const Body& body, const glm::dvec3& point);

    [[nodiscard]] bool looks_open(Cell& cell);
    void find_neighbours(const Cell& leaf, const Box& box);
    [[nodiscard]] float room_at(const glm::dvec3& place, const Cell& leaf);
    [[nodiscard]] bool probes_fit(const Dart& dart, std::size_t prototype);

    const Throw& shared_;
    bool all_round_;
    std::optional<Body> wall_;
    Turner turner_;
    Lottery lottery_;
    Random lots_;

    std::vector<Obstacle> obstacles_;
    /// One an obstacle, unless all are balls.
    std::vector<Body> bodies_;
    /// The bodies that matter to the leaf in hand, and to the dart in hand.
    std::vector<const Body*> neighbours_;
    std::vector<const Body*> within_reach_;

    std::vector<std::vector<Dart>> kept_;
    Tally tally_;
};

}  // namespace tafoni::fill
