// The parameters of a planet, and of its globe.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/earth.h>
#include <tafoni/asset/world_map.h>
#include <tafoni/core/params.h>
#include <tafoni/terrain/landmark.h>

#include <optional>

namespace tafoni {

enum class PlanetMethod {
    eroded,   ///< Plates, and valleys, rivers and lakes on ground that drains everywhere.
    fractal,  ///< The same plates, with smooth interpolation and offsets that follow the slope.
    classic,  ///< Midpoint displacement of the icosahedron, with its triangular artefacts.
};

/// The height at any latitude and longitude depends only on these parameters.
struct PlanetParams {
    /// The user's heightmap or land mask, if any. Its coasts are kept.
    WorldMapInput elevation;
    Seed seed = 1;
    PlanetMethod method = PlanetMethod::eroded;
    double radius = earth_radius;  ///< Metres from the centre to height 0.
    double ocean = 0.68;           ///< The fraction of the area that is sea, if there is no `elevation`.
    int plates = 14;               ///< Tectonic plates. More make smaller continents.
    double mountains = 0.5;        ///< 0 to 1: how much of the generated land is rugged.
    double islands = 0.25;         ///< 0 to 1: how far generated land breaks up into islands.
    double craters = 0;            ///< 0 to 1: the density of craters of every size.
    double relief = 1;             ///< Scales generated heights and depths.
    double roughness = 1;          ///< Scales generated detail.

    // Only the method `eroded` uses these two.
    double erosion = 1;  ///< Scales the depth of valleys and gullies.
    double lakes = 0.3;  ///< 0 to 1: how common lakes are.

    bool air = true;      ///< Without air there is no weather, and the ground is bare dust.
    double warmth = 0;    ///< Degrees Celsius warmer than Earth.
    double wetness = 1;   ///< Scales the rainfall.
    double tilt = 23.44;  ///< The tilt of the axis in degrees, which makes the seasons.
    double rust = 0;      ///< 0 to 1: how red the soil and rock are.

    // The ground below about 40 m, for the method `eroded`, as in `TerrainParams`. 0 turns each off.
    double soil = 1;
    double gullies = 1;
    double crags = 1;
    double talus = 1;
    double meanders = 1;
    double beaches = 1;

    /// The height in metres above which snow lies, at every latitude. By default it follows the temperature.
    std::optional<double> snow_line;

    /// If above 0, `elevation` only guides forms larger than this many metres.
    double guide = 0;
    /// Their `at` and `points` are in degrees north and east.
    std::vector<Landmark> landmarks;

    static const Schema& schema();
};

/// How a whole planet is put into maps, meshes and pictures.
struct GlobeParams {
    int pixels = 2048;        ///< The width of a map, which is half as high.
    bool cubemap = false;     ///< Maps are instead a row of six faces, each a quarter of `pixels` wide.
    int subdivisions = 7;     ///< The mesh has 20 x 4^subdivisions triangles.
    double exaggeration = 1;  ///< Scales the heights of the mesh.
    /// Scales slopes in normal maps and previews. The default exaggerates them enough for mountains to be
    /// visible.
    std::optional<double> bump;
    /// Latitude and longitude of the preview's middle, in degrees. By default where most land is.
    std::optional<glm::dvec2> facing;

    static const Schema& schema();
};

}  // namespace tafoni
