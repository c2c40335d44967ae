// Midpoint displacement on the sphere. Only its owner computes a vertex, so a request becomes a box in each
// sheet that it touches, level by level, and any two requests agree to the bit.
#pragma once

#include "asset/padded_grid.h"
#include "planet/globe.h"
#include "relief/refine.h"

#include <functional>
#include <memory>
#include <optional>

namespace tafoni::planet {

/// Reads, or changes, the values in a region of a sheet.
using RegionTask = std::function<void(int level, int sheet, const Region& region, GridView<float> values)>;

/// How the values of a level follow from those of the level above.
using Steps = std::function<relief::Refinement(int level)>;

class Fractal {
public:
    /// `root` reads the levels down to `root_level`, ghosts included. `touch`, if there is one, changes each
    /// finer level once it is made, and is given no ghosts but those on the sheet's edge.
    Fractal(RegionTask root, int root_level, int finest_level, const Steps& steps, RegionTask touch = {});
    Fractal(const std::shared_ptr<const Globe>& root, int finest_level, const Steps& steps,
            RegionTask touch = {});

    /// Any region of any level, ghosts included.
    void read(int level, int sheet, const Region& region, GridView<float> out) const;

private:
    /// The values in some boxes.
    struct Patchwork {
        Boxes boxes;
        std::array<std::optional<PaddedGrid<float>>, planet_sheets> grids;

        GridView<float> view(int sheet, const Region& part) {
            return part_of(grids[sheet]->view(), boxes[sheet], part);
        }
    };

    [[nodiscard]] Patchwork make(int level, const Boxes& charts) const;
    void refine(int level, int sheet, const Region& region, Patchwork& above, GridView<float> out) const;

    RegionTask root_;
    int root_level_;
    /// By level, from the one below the root.
    std::vector<relief::Refinement> steps_;
    RegionTask touch_;
};

/// Fills `values`, numbered as in a globe, from `reader`.
void read_sheet(const RegionTask& reader, int level, int sheet, std::span<float> values);

Globe whole_level(const RegionTask& reader, int level);

/// Refines a whole globe down to `level`.
Globe refined(Globe globe, int level, const Steps& steps, const RegionTask& touch = {});

/// Smooth steps whose offsets are up to `amplitude(level)` everywhere.
Steps noise_steps(const Random& random, std::function<double(int level)> amplitude);

/// Steps that add nothing.
Steps smooth_steps();

/// Noise that lies mostly between -1 and 1. Its largest features are cells of the level `coarsest`, and each
/// finer level is `gain` times as strong.
Globe noise(const Random& random, int level, int coarsest, double gain);

}  // namespace tafoni::planet
