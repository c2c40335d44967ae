// The data that is computed once for a whole planet: continents, craters, climate and the erosion model.
// Finer detail is generated from it on demand, by subdividing an icosphere level by level.
#pragma once

#include "planet/appearance.h"
#include "planet/climate_grids.h"
#include "planet/continents.h"
#include "planet/craters.h"
#include "planet/eroded/erosion_model.h"

#include <mutex>

namespace tafoni::planet {

/// Immutable, and shared by all copies of a `Planet`.
class PlanetBase {
public:
    PlanetBase(const PlanetParams& planet_params, const Context& context);
    PlanetBase(const PlanetBase&) = delete;
    PlanetBase& operator=(const PlanetBase&) = delete;

    /// The climate and appearance are built on first use, since the heights of the `fractal` and `classic`
    /// methods need neither.
    [[nodiscard]] const ClimateGrids& climate() const;
    [[nodiscard]] const AppearanceModel& appearance() const;

    /// A function that applies the input map's heights, and craters, to a region of a freshly subdivided
    /// level. The region lies in one *sheet*: one of the icosahedron's ten rhombi.
    [[nodiscard]] RegionFunction height_modifier() const;

    const PlanetParams params;
    const PlanetScale scale;
    const std::optional<InputMap> input_map;  ///< The user's elevation map or land mask, if any.
    const Continents continents;
    const Craters craters;
    /// Empty unless the method is `eroded`.
    std::optional<ErosionModel> erosion;

private:
    mutable std::once_flag climate_once_;
    mutable std::optional<ClimateGrids> climate_;
    mutable std::once_flag appearance_once_;
    mutable std::optional<AppearanceModel> appearance_;
};

}  // namespace tafoni::planet
