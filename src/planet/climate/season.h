// The stages of one season's climate: winds, then the heat that they carry, then the rain.
#pragma once

#include "planet/climate/field.h"

namespace tafoni::planet::climate {

/// What the air feels of the ground, in any season.
struct Geography {
    const Field& heights;
    const Field& land;
    /// Metres for each megametre.
    Vectors slope;
    /// Positive around the west coasts of continents, and negative around their east coasts.
    Field west_coast;
    /// The planet's share of sea.
    float ocean;
};

struct Circulation {
    /// Metres a second.
    Vectors wind;
    /// How strongly the land around heats the air; negative in winter.
    Field heating;
    /// The summer heating to the east, less that to the west. Air that a monsoon lifts sinks to its west.
    Field monsoon_side;
    /// Degrees north of the tropical rain belt. All the belts of wind and rain keep their places in this.
    Field belt_latitude;
};

// `sun` is 1 in Earth's July and -1 in its January, and grows with the tilt.

Circulation circulation_of(const Geography& geography, float sun);

/// Degrees Celsius at sea level.
Field temperature_of(const Geography& geography, const Vectors& wind, float sun, const Forcing& forcing);

/// Millimetres a year.
Field rainfall_of(const Geography& geography, const Circulation& circulation, const Field& temperature);

/// The tilt's strength in making seasons, as a multiple of Earth's.
float seasonality(double tilt);

}  // namespace tafoni::planet::climate
