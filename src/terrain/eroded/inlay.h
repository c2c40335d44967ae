// Sets the user's grid into the eroded plane. At each level from the first down to the grid's own, the plane
// is bent towards the grid and drained again over a patch a little larger than the grid. So the plane's
// rivers find their way round the grid or through its valleys while cells are large, and finer levels have
// little left to mend.
#pragma once

#include "relief/redrain.h"
#include "terrain/eroded/plane.h"

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace tafoni::terrain {

class Inlay {
public:
    /// Gives the plane's own land, made from the patches of the levels above.
    using PlaneLand = std::function<relief::Land(int level, const Region& region)>;

    Inlay(const TerrainParams& params, const Lattice& lattice, const Plane& plane);

    [[nodiscard]] static double bytes_for(const Grid<float>& grid);

    /// Makes the patches, coarsest first. Those made so far can be read meanwhile.
    void lay(const PlaneLand& plane_land);

    /// What finer levels are made from, or null if the level has no patch. Only in the last patch, the base,
    /// are the user's nodes pinned: in the others they give way to rivers that pass between them.
    [[nodiscard]] const relief::KeptLand* patch(int level) const;

    /// The same with the user's nodes exact, and ponds where they dam a river. It is made on first use.
    [[nodiscard]] const relief::KeptLand* shown_patch(int level) const;

private:
    struct Shown {
        std::once_flag once;
        std::unique_ptr<relief::KeptLand> land;
    };

    /// The plane's land over the level's patch. Within the grid it may be mere filler.
    [[nodiscard]] relief::Land unmended(int level, const PlaneLand& plane_land) const;
    [[nodiscard]] relief::Remodelling bend_to_grid(int level, relief::Land& land) const;
    void lower_exits(int level, relief::Remodelling& plan, relief::Land& land) const;
    [[nodiscard]] relief::Remodelling refine_grid(relief::Land& land) const;
    [[nodiscard]] relief::KeptLand with_exact_nodes(int level) const;
    void match_roughness(int level, relief::Land& land) const;
    void pin(int level, relief::Land& land) const;

    /// Levels that are open sea take the island and its shelf from `fractal`.
    TerrainParams fractal_params_;
    Lattice lattice_;
    const Plane& plane_;
    const Surroundings& surroundings_;
    const Grid<float>& grid_;
    Grid<float> roughness_;
    int base_level_;
    std::vector<relief::KeptLand> patches_;
    mutable std::vector<Shown> shown_;
};

}  // namespace tafoni::terrain
