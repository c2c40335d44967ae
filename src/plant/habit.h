// A plant's habit: the size and proportions that its species takes at one age and crowding.
#pragma once

#include <tafoni/plant/params.h>

#include "core/random_stream.h"

namespace tafoni::plant {

/// Lengths are in metres.
struct Habit {
    PlantShape shape;
    double height = 1;
    double spray_length = 1;
    double leafiness = 1;
    double growth = 1;  ///< Its height over that at maturity.

    [[nodiscard]] double trunk_radius() const { return shape.trunk_diameter * height / 2; }
    [[nodiscard]] double crown_radius() const { return shape.width * height / 2; }
    [[nodiscard]] double crown_depth() const { return (1 - shape.crown_base) * height; }
    /// The height at the fraction `level` of the way up the crown, and the crown's radius there.
    [[nodiscard]] double height_at(double level) const { return height - (1 - level) * crown_depth(); }
    [[nodiscard]] double radius_at(double level) const;
    /// The area of the crown's envelope.
    [[nodiscard]] double crown_surface() const;
};

/// How far a plant's width and trunk may differ from the typical ones, as a fraction.
inline constexpr double habit_variation = 0.12;

/// Its shape's `mature_height` is the range of heights at its age.
Habit typical_habit(const PlantParams& params);
Habit habit_of(const PlantParams& params, RandomStream& random);

/// Whether the plant branches into twigs, which stay when the leaves are gone.
inline bool has_twigs(const PlantShape& shape) {
    return shape.form == GrowthForm::spreading || shape.form == GrowthForm::whorled;
}

/// What the foliage cards show.
enum class Leafage { fresh, green, turning, withered, bare };

Leafage leafage_of(const PlantParams& params);

}  // namespace tafoni::plant
