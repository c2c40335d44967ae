// The erosion model of a planet: its eroded base level, and the parameters by which each finer level is
// eroded.
//
// Each *level* of the icosphere halves the edges. The *base level* is eroded for the whole sphere at once,
// and finer ones a region at a time. Regions lie in *sheets*: the icosahedron's ten rhombi. *Land* is the
// heights, water and flow directions of a region's vertices.
#pragma once

#include "planet/climate_grids.h"
#include "planet/continents.h"
#include "planet/eroded/major_rivers.h"
#include "planet/fractal.h"
#include "relief/conditions.h"
#include "relief/style.h"

#include <cassert>

namespace tafoni::planet {

/// Immutable. `ErodedTileCache` uses it to erode regions on demand.
class ErosionModel {
public:
    /// `modifier` changes each level's heights before they are eroded.
    ErosionModel(const PlanetParams& params, const PlanetScale& scale, const Continents& continents,
                 const ClimateGrids& climate, RegionFunction modifier, const Context& context);

    /// The base level's land, by sheet.
    [[nodiscard]] const BaseSheets& base_sheets() const { return base_sheets_; }
    /// The base level's heights, with the beds of its rivers cut in.
    [[nodiscard]] const SphereGrid& base_heights() const { return base_heights_; }
    /// The finest level that is eroded, whose cells are about a metre wide.
    [[nodiscard]] int last_level() const { return base_level + static_cast<int>(styles_.size()) - 1; }
    [[nodiscard]] const relief::LevelParams& level_params(int level) const {
        assert(level >= base_level && level <= last_level());
        return styles_[level - base_level].level;
    }
    /// A level's parameters, with a random stream of the sheet's own.
    [[nodiscard]] relief::LevelStyle style(int level, int sheet) const;
    /// The refinement of the levels finer than `last_level`, which are not eroded.
    [[nodiscard]] RefinementSchedule fine_detail() const;
    /// The crags that those levels add to bare rock.
    [[nodiscard]] relief::GroundStyle fine_ground(int level, int sheet) const;

    /// The inputs of erosion that vary from place to place: runoff and minimum slope.
    [[nodiscard]] relief::LocalConditions conditions(int level, int sheet, const Region& region) const;
    /// Subdivides and roughens `parent`. The result is the input of a level's erosion.
    [[nodiscard]] relief::LandGrid uneroded_land(int level, int sheet, const relief::LandGrid& parent,
                                                 const Region& region) const;

private:
    PlanetScale scale_;
    relief::LandscapeParams landscape_;  ///< The settings that all levels share.
    /// By level, from the base to `last_level`.
    std::vector<relief::LevelStyle> styles_;
    SphereFractal ruggedness_;  ///< From 0 on plains to 1 in mountains.
    SphereFractal runoff_;      ///< Rain minus evaporation, relative to a mild climate's.
    RegionFunction modifier_;
    BaseSheets base_sheets_;
    SphereGrid base_heights_ = SphereGrid(base_level);
};

}  // namespace tafoni::planet
