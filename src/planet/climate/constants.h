// Fitted, within physical bounds, to Earth's Köppen classes and to rough normals of well-known places.
#pragma once

namespace tafoni::planet::climate {

// Temperature, in degrees Celsius.

/// The yearly mean over the equator's seas.
inline constexpr float equator_warmth = 26.7F;
/// Lost towards the poles, with the sine of latitude squared.
inline constexpr float polar_cooling = 27.8F;
/// The sea's summer excess in the middle latitudes, where it is greatest.
inline constexpr float sea_swing = 5.62F;
/// The summer excess of land that no sea air reaches, times the sine of latitude.
inline constexpr float land_summer = 26.9F;
/// Its winter deficit, times that sine squared.
inline constexpr float land_winter = 54.1F;
/// The same for pack ice.
inline constexpr float pack_winter = 45;
/// What the clear skies of the subtropics add to it.
inline constexpr float desert_warmth = 4.2F;
/// How much colder an ice sheet keeps its summer.
inline constexpr float ice_chill = 25;
/// The yearly mean, by latitude and height, at which ice covers half of the land.
inline constexpr float ice_line = -8.5F;
/// Cooling off subtropical west coasts, and warming off east coasts.
inline constexpr float cold_current = 4.64F;
/// Warming off subpolar west coasts, and cooling off east coasts.
inline constexpr float warm_current = 12.8F;

// Exchange with the air. A rate of 1 acts over a megametre in a wind of 1 m/s.

/// The rate at which air takes the temperature of open water.
inline constexpr float sea_coupling = 25;
/// The same over land and ice.
inline constexpr float land_coupling = 1.5F;
/// The eddies' diffusivity for heat.
inline constexpr float heat_mixing = 2.7F;
/// The same for water vapour.
inline constexpr float vapour_mixing = 1.61F;
/// The rate at which the sea saturates the air.
inline constexpr float evaporation = 8.07F;
/// The same for land outside the dry belt.
inline constexpr float transpiration = 2.62F;
/// The rate at which saturated air loses its water over plains.
inline constexpr float rainout = 1.19F;
/// The rate at which sinking air dilutes the vapour.
inline constexpr float subsidence_drying = 0.5F;

// Winds, in m/s.

/// Westward, in the tropics.
inline constexpr float trade_wind = 3.5F;
/// Towards the rain belt.
inline constexpr float trade_inflow = 1;
/// Eastward, in the storm track.
inline constexpr float westerly_wind = 8.48F;
/// Up a unit gradient of heating.
inline constexpr float monsoon_inflow = 2;
/// Around it.
inline constexpr float monsoon_swirl = 0.855F;
/// What each kilometre of height adds to the land's heating.
inline constexpr float plateau_heating = 3;

// Belts, in degrees of latitude.

/// How far the rain belt follows the sun over an ocean.
inline constexpr float belt_shift = 3.32F;
/// How much further a unit of heating, squared, draws it.
inline constexpr float monsoon_shift = 3.24F;
/// From its middle to where a third is left.
inline constexpr float rain_belt_width = 15;
/// Where the air that rose there sinks.
inline constexpr float dry_latitude = 21.3F;
/// The width of that belt.
inline constexpr float dry_width = 9.5F;
/// Where the storm track runs.
inline constexpr float storm_latitude = 47.4F;
/// Its width.
inline constexpr float storm_width = 9;

// Rain.

/// Millimetres a year from saturated air at 25 degrees, where nothing lifts it.
inline constexpr float base_rain = 2310;
/// The share by which that grows with warmth.
inline constexpr float rain_per_degree = 0.055F;
/// What the rain belt adds, as a multiple of it.
inline constexpr float belt_lift = 0.782F;
/// What the storm track adds.
inline constexpr float storm_lift = 0.498F;
/// What a unit of heating adds, in thunderstorms.
inline constexpr float summer_lift = 0.109F;
/// The share by which land's daily heating strengthens the rain belt.
inline constexpr float land_lift = 1.38F;
/// What air adds that is forced up by a millimetre a second.
inline constexpr float slope_lift = 0.2F;
/// The rate at which such air loses its water.
inline constexpr float slope_rainout = 2.76F;
/// The logarithm of the factor by which the dry belt cuts rain.
inline constexpr float subsidence = 1.4F;
/// What heated land adds to that on its west, and takes away on its east.
inline constexpr float monsoon_subsidence = 2.53F;
/// Megametres over which the side of a continent is felt.
inline constexpr float coast_reach = 0.958F;

}  // namespace tafoni::planet::climate
