// The stages of one season's climate: winds, then the heat that they carry, then the rain. Every field is a
// latitude-longitude grid, and vectors are (east, north).
#pragma once

#include "planet/climate/field.h"

namespace tafoni::planet::climate {

/// The topography, as every season's atmosphere sees it.
struct Geography {
    const ClimateField& heights;  ///< Metres, with the sea as 0.
    const ClimateField& land;     ///< Each cell's land fraction, 0 to 1.
    /// The gradient of the heights, in metres for each megametre.
    VectorField slope;
    /// Positive around the west coasts of continents, and negative around their east coasts.
    ClimateField west_coast;
    /// The fraction of the planet that is sea.
    float ocean;
};

/// One season's atmospheric circulation.
struct Circulation {
    /// Metres a second.
    VectorField wind;
    /// How strongly the surrounding land heats the air; negative in winter.
    ClimateField heating;
    /// The summer heating east of a cell, minus that west of it. Where this is positive, the air that a
    /// monsoon lifts sinks again and suppresses rain.
    ClimateField heating_to_east;
    /// Degrees north of the tropical rain belt. All belts of wind and rain lie at fixed values of this
    /// latitude.
    ClimateField belt_latitude;
};

// `sun` is the season's strength: 1 in Earth's July and -1 in its January. It grows with the axial tilt.

Circulation circulation_of(const Geography& geography, float sun);

/// The air's temperature, in degrees Celsius at sea level.
ClimateField temperature_of(const Geography& geography, const VectorField& wind, float sun,
                            const ClimateForcing& forcing);

/// The season's rainfall, as a rate in millimetres a year.
ClimateField rainfall_of(const Geography& geography, const Circulation& circulation,
                         const ClimateField& temperature);

/// The strength of the seasons at an axial tilt in degrees, as a multiple of Earth's.
float seasonality(double tilt);

}  // namespace tafoni::planet::climate
