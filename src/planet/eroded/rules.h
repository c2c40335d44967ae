#pragma once

#include "planet/climate_globes.h"
#include "planet/eroded/great_rivers.h"
#include "planet/fractal.h"
#include "planet/shape.h"
#include "relief/conditions.h"
#include "relief/style.h"

namespace tafoni::planet {

/// An eroded planet's base, and how each level follows from the last.
class ErosionRules {
public:
    /// `touch` changes each level's ground before it is eroded.
    ErosionRules(const PlanetParams& params, const Scale& scale, const Shape& shape,
                 const ClimateGlobes& climate, RegionTask touch, const Context& context);

    [[nodiscard]] const BaseLand& base() const { return base_; }
    /// Its heights, with the beds of its rivers.
    [[nodiscard]] const Globe& base_ground() const { return base_ground_; }
    /// The finest level that is drained, at about a metre.
    [[nodiscard]] int last_level() const { return base_level + static_cast<int>(styles_.size()) - 1; }
    [[nodiscard]] const relief::Level& level(int level) const { return styles_[level - base_level].level; }
    /// The same with a sheet's own dice.
    [[nodiscard]] relief::LevelStyle style(int level, int sheet) const;
    /// For the levels below the last.
    [[nodiscard]] Steps grain() const;

    [[nodiscard]] relief::Conditions conditions(int level, int sheet, const Region& region) const;
    /// What `drain_charts` starts from.
    [[nodiscard]] relief::Land rough_land(int level, int sheet, const relief::Land& parent,
                                          const Region& region) const;

private:
    Scale scale_;
    relief::Temper temper_;
    /// From the base down.
    std::vector<relief::LevelStyle> styles_;
    Fractal vigour_;
    Fractal yield_;
    RegionTask touch_;
    BaseLand base_;
    Globe base_ground_ = Globe(base_level);
};

}  // namespace tafoni::planet
