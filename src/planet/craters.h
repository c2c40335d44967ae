// Impact craters of every size, on an icosphere whose edges halve at each subdivision *level*. Each vertex of
// each level may hold a crater about as wide as that level's cells; the level is the crater's *generation*. A
// crater is *stamped* (added to the heights) three levels later, once it can be resolved, and sharpened at
// the next few.
//
// Vertices are addressed by *sheet*: one of the icosahedron's ten rhombi, a grid of n = 2^level cells a side.
#pragma once

#include "planet/scale.h"
#include "planet/sphere_grid.h"

#include <memory>

namespace tafoni::planet {

class Craters {
public:
    /// Which quantity a stamp changes: the heights, or the darkness of the soil.
    enum class Effect { height, darkness };

    /// `maria`, which may be null, is 1 where lava has buried the older and larger craters.
    Craters(const PlanetParams& params, const PlanetScale& scale,
            std::shared_ptr<const SphereGrid> maria = {});

    /// Adds the craters and the sharpening that are new at `level`. `region` lies within [0, n] x [0, n].
    void stamp(Effect effect, int level, int sheet, const Region& region, GridView<float> values) const;
    /// Adds every crater that the grid's level can resolve.
    void stamp_all(Effect effect, SphereGrid& grid) const;

private:
    struct Crater;
    struct StampTarget;

    [[nodiscard]] std::vector<Crater> craters_near(int generation, int sheet, const Region& cells) const;
    /// The probability of a crater at `vertex`, which is lower on lava plains.
    [[nodiscard]] double probability_at(int generation, const SheetVertex& vertex) const;
    /// Stamps whole craters if `is_new`. Otherwise adds only the change in their profile since the coarser
    /// level.
    void stamp_generation(Effect effect, int generation, bool is_new, const StampTarget& target) const;
    void stamp_crater(Effect effect, const Crater& crater, int generation, bool is_new,
                      const StampTarget& target) const;

    Random random_;
    /// The probability that a vertex holds a crater.
    double probability_;
    double relief_;  ///< Scales the craters' depths.
    PlanetScale scale_;
    std::shared_ptr<const SphereGrid> maria_;
};

}  // namespace tafoni::planet
