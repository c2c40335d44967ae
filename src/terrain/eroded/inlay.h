// Sets the user's grid into the eroded plane. At each level from the first down to the grid's own, the plane
// is bent towards the grid and drained again over a patch a little larger than the grid. So the plane's
// rivers find their way round the grid or through its valleys while cells are large, and finer levels have
// little left to mend.
#pragma once

#include "relief/redrain.h"
#include "terrain/eroded/plane.h"

#include <functional>
#include <vector>

namespace tafoni::terrain {

class Inlay {
public:
    /// Gives the plane's own land, made from the patches of the levels above.
    using PlaneLand = std::function<relief::Land(int level, const Region& region)>;

    Inlay(const TerrainParams& params, const Lattice& lattice, const Plane& plane);

    /// The most that laying the patches takes.
    [[nodiscard]] static double bytes_for(const Grid<float>& grid);
    /// What the patches hold once they are laid.
    [[nodiscard]] std::size_t bytes() const;

    /// Makes the patches, coarsest first. Those made so far can be read meanwhile.
    void lay(const PlaneLand& plane_land, const Context& context);

    /// What finer levels are made from, or null if the level has no patch. Only in the last patch, the base,
    /// are the user's nodes pinned: in the others they give way to rivers that pass between them.
    [[nodiscard]] const relief::KeptLand* patch(int level) const;

    /// The same with the user's nodes exact, and ponds where they dam a river.
    [[nodiscard]] const relief::KeptLand* shown_patch(int level) const;

private:
    void lay_patch(int level, const PlaneLand& plane_land, const Context& context);
    /// The plane's land over the level's patch. Within the grid it may be mere filler.
    [[nodiscard]] relief::Land unmended(int level, const PlaneLand& plane_land, const Context& context) const;
    [[nodiscard]] relief::Remodelling bend_to_grid(int level, relief::Land& land,
                                                   const Context& context) const;
    void lower_exits(int level, relief::Remodelling& plan, relief::Land& land, const Context& context) const;
    [[nodiscard]] relief::Remodelling refine_grid(relief::Land& land, const Context& context) const;
    [[nodiscard]] relief::KeptLand with_exact_nodes(int level, const Context& context) const;
    void match_roughness(int level, relief::Land& land, const Context& context) const;
    void pin(int level, relief::Land& land, const Context& context) const;

    /// Levels that are open sea take the island and its shelf from `fractal`.
    TerrainParams fractal_params_;
    Lattice lattice_;
    const Plane& plane_;
    const Surroundings& surroundings_;
    const Grid<float>& grid_;
    /// Held only until the grid is refined.
    Grid<float> roughness_;
    float mean_roughness_ = 0;
    int base_level_;
    std::vector<relief::KeptLand> patches_;
    std::vector<relief::KeptLand> shown_;
};

}  // namespace tafoni::terrain
