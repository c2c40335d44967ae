#pragma once

#include "planet/climate_globes.h"
#include "planet/craters.h"
#include "planet/eroded/rules.h"
#include "planet/look.h"
#include "planet/shape.h"

#include <mutex>

namespace tafoni::planet {

/// What is made once for a whole planet, and never changes.
class Base {
public:
    Base(const PlanetParams& planet_params, const Context& context);
    Base(const Base&) = delete;
    Base& operator=(const Base&) = delete;

    /// These are made when they are first asked for, since the heights of `fractal` and `classic` need
    /// neither.
    [[nodiscard]] const ClimateGlobes& climate() const;
    [[nodiscard]] const Look& look() const;

    /// Adds to a level's fresh ground what is not made by subdividing: the user's heights, and craters.
    [[nodiscard]] RegionTask touch() const;

    const PlanetParams params;
    const Scale scale;
    const std::optional<GivenWorld> given;
    const Shape shape;
    const Craters craters;
    /// Only for `eroded`.
    std::optional<ErosionRules> erosion;

private:
    mutable std::once_flag climate_made_;
    mutable std::optional<ClimateGlobes> climate_;
    mutable std::once_flag look_made_;
    mutable std::optional<Look> look_;
};

}  // namespace tafoni::planet
