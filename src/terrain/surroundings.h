#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/random.h>
#include <tafoni/terrain/params.h>

#include "terrain/lattice.h"

#include <array>
#include <memory>

namespace tafoni::terrain {

/// Sets the user's grid into the endless plane, at the grid's own level and all coarser ones.
///
/// Each level bends its new nodes towards a continuation of the grid over two of its own cells. So the broad
/// shape of the input fades out over hundreds of kilometres and its finest bumps over two cells, and no one
/// distance shows as a border.
class Surroundings {
public:
    /// `params` must have an input.
    Surroundings(const TerrainParams& params, const Lattice& lattice);

    /// The level whose nodes are the grid's.
    [[nodiscard]] int grid_level() const { return grid_level_; }

    /// Copies the region from the grid, if it lies wholly within it.
    [[nodiscard]] bool copy_if_inside(int level, const Region& region, GridView<float> out) const;

    /// Bends freshly refined land towards the grid. Nodes within the grid take its heights exactly.
    void blend(int level, const Region& region, GridView<float> land) const;

    /// With `Outside::sea`, lowers the land around the grid to the sea floor.
    void sink(int level, const Region& region, GridView<float> land) const;

    /// Bends all of `land`, old nodes too, towards the grid and the coast around it.
    void pull(int level, const Region& region, GridView<float> land) const;

    /// The nodes that lie within the grid, or the first billion each way.
    [[nodiscard]] Region extent(int level) const;
    /// Metres from the grid to a place.
    [[nodiscard]] double distance(const glm::dvec2& place) const;
    /// With `Outside::sea`, the usual metres from the grid to the sea floor, and that floor's height.
    [[nodiscard]] double shelf() const { return shelf_cells_ * input_->place.spacing; }
    [[nodiscard]] float sea_floor() const { return static_cast<float>(sea_floor_); }

private:
    /// Calls `bend(height, x, z, freedom)` for the nodes near the grid, with the coordinates of the grid's
    /// level.
    template <class Bend>
    void for_each_near(int level, const Region& region, GridView<float> land, const Bend& bend) const;

    /// These take the coordinates of the grid's level. Distance is in its cells.
    [[nodiscard]] double distance(std::int64_t x, std::int64_t z) const;
    [[nodiscard]] float sunk(std::int64_t x, std::int64_t z, float height) const;
    [[nodiscard]] float continuation(std::int64_t x, std::int64_t z) const;

    std::shared_ptr<const Heightfield> input_;
    int grid_level_;
    Range limits_;
    Outside outside_;
    double size_cells_;
    Random coast_;
    std::array<Random, 2> wander_;
    double sea_floor_;
    double shelf_cells_;
    double widest_shelf_cells_;
};

}  // namespace tafoni::terrain
