// The climate model's constants. They are fitted, within physical bounds, to Earth's Köppen classes and to
// rough climate normals of well-known places.
//
// An *anomaly* is a departure from the latitude's yearly mean over the sea. *Heating* is the model's measure
// of how much the land warms the air: positive in summer, and negative in winter.
#pragma once

namespace tafoni::planet::climate {

// Temperature, in degrees Celsius.

/// The yearly mean over equatorial seas.
inline constexpr float equator_temperature = 26.7F;
/// The fall in the yearly mean from the equator to the poles. It is multiplied by sin^2(latitude).
inline constexpr float polar_cooling = 27.8F;
/// The sea's summer anomaly in the middle latitudes, where it is greatest.
inline constexpr float sea_summer_anomaly = 5.62F;
/// The summer anomaly of land that no sea air reaches. It is multiplied by sin(latitude).
inline constexpr float land_summer_anomaly = 26.9F;
/// The winter cooling of such land. It is multiplied by sin^2(latitude).
inline constexpr float land_winter_deficit = 54.1F;
/// The winter cooling of pack ice. It is multiplied by sin^2(latitude).
inline constexpr float pack_ice_winter_deficit = 45;
/// Extra warmth of subtropical land under clear skies.
inline constexpr float desert_warmth = 4.2F;
/// How much an ice sheet lowers `land_summer_anomaly`.
inline constexpr float ice_sheet_cooling = 25;
/// The yearly mean temperature at which ice covers half of the land.
inline constexpr float ice_line = -8.5F;
/// Cooling off subtropical west coasts, and warming off east coasts.
inline constexpr float cold_current = 4.64F;
/// Warming off subpolar west coasts, and cooling off east coasts.
inline constexpr float warm_current = 12.8F;

// Exchange with the air. A rate of 1 acts over a megametre in a wind of 1 m/s.

/// The rate at which air takes the temperature of open water.
inline constexpr float sea_coupling = 25;
/// The rate at which air takes the temperature of land and ice.
inline constexpr float land_coupling = 1.5F;
/// Eddy diffusivity for heat.
inline constexpr float heat_diffusivity = 2.7F;
/// Eddy diffusivity for water vapour.
inline constexpr float vapour_diffusivity = 1.61F;
/// The rate at which the sea saturates the air.
inline constexpr float evaporation = 8.07F;
/// The rate at which land outside the dry belt saturates the air.
inline constexpr float transpiration = 2.62F;
/// The rate at which saturated air loses its water over plains.
inline constexpr float rainout = 1.19F;
/// The rate at which sinking air dilutes the vapour.
inline constexpr float subsidence_drying = 0.5F;

// Winds, in m/s.

/// The westward wind in the tropics.
inline constexpr float trade_wind = 3.5F;
/// The wind towards the tropical rain belt (the intertropical convergence zone).
inline constexpr float trade_inflow = 1;
/// The eastward wind in the mid-latitude storm track.
inline constexpr float westerly_wind = 8.48F;
/// The monsoon wind up a unit gradient of heating.
inline constexpr float monsoon_inflow = 2;
/// The monsoon wind at right angles to a unit gradient of heating.
inline constexpr float monsoon_swirl = 0.855F;
/// The heating that each kilometre of height adds to the land.
inline constexpr float plateau_heating = 3;

// Belts, in degrees of latitude.

/// How far the rain belt follows the sun over an ocean.
inline constexpr float belt_shift = 3.32F;
/// How much further a unit of heating, squared, draws the rain belt.
inline constexpr float monsoon_shift = 3.24F;
/// The distance from the middle of the rain belt to where a third of its strength is left.
inline constexpr float rain_belt_width = 15;
/// The middle of the subtropical dry belt, where the air that rose in the rain belt sinks.
inline constexpr float dry_latitude = 21.3F;
/// The width of the dry belt.
inline constexpr float dry_width = 9.5F;
/// The middle of the mid-latitude storm track.
inline constexpr float storm_latitude = 47.4F;
/// The width of the storm track.
inline constexpr float storm_width = 9;

// Rain.

/// Millimetres a year from saturated air at 25 degrees, where nothing lifts it.
inline constexpr float base_rain = 2310;
/// The fraction by which `base_rain` grows for each degree of warmth.
inline constexpr float rain_per_degree = 0.055F;
/// Extra rain in the rain belt, as a multiple of `base_rain`.
inline constexpr float belt_lift = 0.782F;
/// Extra rain in the storm track, likewise.
inline constexpr float storm_lift = 0.498F;
/// Extra rain from thunderstorms for each unit of heating, likewise.
inline constexpr float summer_lift = 0.109F;
/// The fraction by which the land's daily heating strengthens the rain belt.
inline constexpr float land_lift = 1.38F;
/// Extra rain from air that a slope forces up at a millimetre a second.
inline constexpr float slope_lift = 0.2F;
/// The rate at which air that is forced up a slope loses its water.
inline constexpr float slope_rainout = 2.76F;
/// The logarithm of the factor by which the dry belt cuts rain.
inline constexpr float subsidence = 1.4F;
/// Subsidence added to the west of heated land, and taken away to its east.
inline constexpr float monsoon_subsidence = 2.53F;
/// Megametres over which the climate depends on which side of a continent is nearer.
inline constexpr float coast_influence_radius = 0.958F;

}  // namespace tafoni::planet::climate
