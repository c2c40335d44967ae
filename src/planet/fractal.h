// Midpoint displacement on the icosphere, whose edges halve at each *level*.
//
// Vertices are addressed by *sheet*: one of the icosahedron's ten rhombi, a grid of 2^level cells a side.
// Each vertex has one *owner* sheet; a node beyond a sheet's edge is a *ghost*, a copy from its owner. Only
// the owner computes a vertex, so a request becomes a *box* (a rectangle) in each sheet that it touches,
// level by level, and any two requests agree to the bit.
#pragma once

#include "asset/padded_grid.h"
#include "planet/sphere_grid.h"
#include "relief/refine.h"

#include <functional>
#include <memory>
#include <optional>

namespace tafoni::planet {

/// Reads the values of a region of a sheet into `values`, or modifies them in place.
using RegionFunction =
    std::function<void(int level, int sheet, const Region& region, GridView<float> values)>;

/// For each level, how its values are interpolated from the next coarser level and displaced.
using RefinementSchedule = std::function<relief::Refinement(int level)>;

/// A field on the sphere that can be read at any level, by refining a root level on demand.
class SphereFractal {
public:
    /// `root` supplies the levels from 0 to `root_level`, ghosts included. The optional `modifier` edits the
    /// values of each finer level once they are refined. Its regions lie within [0, 2^level] on both axes.
    SphereFractal(RegionFunction root, int root_level, int finest_level, const RefinementSchedule& schedule,
                  RegionFunction modifier = {});
    SphereFractal(const std::shared_ptr<const SphereGrid>& root, int finest_level,
                  const RefinementSchedule& schedule, RegionFunction modifier = {});

    /// Reads any region of any level, ghosts included.
    void read(int level, int sheet, const Region& region, GridView<float> out) const;

private:
    /// The values of one box in each sheet.
    struct SheetGrids {
        SheetBoxes boxes;
        std::array<std::optional<PaddedGrid<float>>, planet_sheets> grids;

        GridView<float> view(int sheet, const Region& part) {
            return part_of(grids[sheet]->view(), boxes[sheet], part);
        }
    };

    /// Computes the values of `wanted`, ghosts included, recursing up to the root.
    [[nodiscard]] SheetGrids compute(int level, const SheetBoxes& wanted) const;
    /// Computes `region` from `coarser`, the values of the next coarser level.
    void refine(int level, int sheet, const Region& region, SheetGrids& coarser, GridView<float> out) const;

    RegionFunction root_;
    int root_level_;
    /// By level, starting with the level after the root.
    std::vector<relief::Refinement> refinements_;
    RegionFunction modifier_;
};

/// Fills one sheet's part of `values` from `reader`. `values` holds a whole level: sheet by sheet, row by
/// row, and then the two poles.
void read_sheet(const RegionFunction& reader, int level, int sheet, std::span<float> values);

/// Reads every vertex of a level.
SphereGrid read_whole_level(const RegionFunction& reader, int level);

/// Refines a whole grid down to `level`.
SphereGrid refined(SphereGrid grid, int level, const RefinementSchedule& schedule,
                   const RegionFunction& modifier = {});

/// Butterfly subdivision, with random offsets of up to `amplitude(level)` everywhere.
RefinementSchedule noise_schedule(const Random& random, std::function<double(int level)> amplitude);

/// Butterfly subdivision with no offsets.
RefinementSchedule smooth_schedule();

/// Fractal noise that lies mostly between -1 and 1. Its largest features are cells of the level `coarsest`,
/// and each finer level is `gain` times as strong.
SphereGrid sphere_noise(const Random& random, int level, int coarsest, double gain);

}  // namespace tafoni::planet
