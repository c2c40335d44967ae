// The parameters of endless terrain, and of a window: the rectangular grid of samples to export.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/params.h>
#include <tafoni/terrain/landmark.h>

#include <optional>
#include <vector>

namespace tafoni {

enum class TerrainMethod {
    eroded,   ///< Valleys, rivers and lakes, on ground that drains everywhere.
    fractal,  ///< Smooth interpolation, with offsets that follow the slope.
    classic,  ///< Classic midpoint displacement, as in the program FractLand, with its creases.
};

/// What lies beyond the user's elevation grid: endless generated land, or open sea.
enum class Outside { extend, sea };

/// An endless landscape. The height at any position depends only on these parameters.
struct TerrainParams {
    /// The user's elevation grid to refine, if any. Its north-west node is the world's origin, and its nodes
    /// are kept exactly.
    ElevationInput elevation;
    Seed seed = 1;
    TerrainMethod method = TerrainMethod::eroded;
    Outside outside = Outside::extend;
    double sea_level = 0;  ///< Metres.
    double relief = 1;     ///< Scales the heights of generated land.
    double roughness = 1;  ///< Scales generated detail. 0 only interpolates.

    // Only the method `eroded` uses these six.
    double erosion = 1;       ///< Scales the depth of the valleys that streams cut.
    double mountains = 0.35;  ///< The fraction of the generated land that is rugged.
    double valleys = 1;       ///< Scales the width of valley floors.
    double lakes = 0.3;       ///< 0 to 1: how common lakes are.
    double islands = 0.25;    ///< 0 to 1: how far coasts break up into islands, with no `elevation`.
    double strata = 0;        ///< 0 to 1: how far level beds of rock make cliffs and benches.

    double temperature = 13;  ///< The yearly mean at sea level, in degrees Celsius.
    double rainfall = 1000;   ///< Millimetres a year.

    std::vector<Landmark> landmarks;

    // The ground below about 40 m, for the method `eroded`. 0 turns each off.
    double soil = 1;      ///< Scales the depth of the soil, which smooths hillsides and hides rock.
    double gullies = 1;   ///< Scales the number and depth of the gullies on hillsides.
    double crags = 1;     ///< Scales the ledges and cliff bands of bare rock.
    double talus = 1;     ///< Scales the scree below cliffs, and the fans at the mouths of gullies.
    double meanders = 1;  ///< Scales the bends of rivers, with their bars and cut banks.
    double beaches = 1;   ///< Scales the width of beaches, and so the height of sea cliffs.

    // Other landscapes, for the method `eroded` with no `elevation`.
    double plateau = 0;  ///< Metres by which the land is lifted above its large rivers, which run in canyons.
    double glaciers = 0;  ///< 0 to 1: how far ice has carved troughs, cirques and fjords.
    double badlands = 0;  ///< 0 to 1: how far small streams cut rugged land into sharp, low ridges.
    double dunes = 0;     ///< Scales the height of the sand dunes that bury gentle ground.
    /// The direction that blows them, in degrees clockwise from north: 270 is a west wind.
    double wind_direction = 270;

    /// The height in metres above which snow lies. By default it follows the temperature.
    std::optional<double> snow_line;

    /// If above 0, `elevation` only guides forms larger than this many metres, and its nodes are not kept.
    double guide = 0;
    /// Shrinks the landforms of a world with no `elevation`. Fine detail, plants and stones keep their size.
    double scale = 1;
    /// Fills the hollows of `elevation` with water wherever a gorge would have to cut its nodes.
    bool flood_sinks = false;

    static const Schema& schema();
};

/// The most samples along a window's side.
inline constexpr int most_window_samples = 65537;
/// The limits on the metres between a window's samples.
inline constexpr Range window_spacings = {0.005, 100000};

/// What a window shows, where it has no origin.
enum class PlaceKind { scenic, summit, valley, river, lake, coast, plain };

/// A window as a user asks for it. `Terrain::choose_window` chooses the values left unset.
struct WindowParams {
    std::optional<Extent<int>> samples;  ///< The count along each side.
    std::optional<double> spacing;       ///< Metres between samples.
    std::optional<Extent<double>> size;  ///< Metres from the first sample to the last.
    std::optional<glm::dvec2> origin;    ///< X and Z of the north-west sample, in metres.
    // The rest affect only the exported files.
    std::optional<Range> output_range;  ///< The heights that 16-bit files span. By default the window's own.
    double max_error = 0;  ///< Metres by which a simplified mesh may miss the samples. 0 keeps every vertex.
    int texture_pixels = 1024;  ///< The width of each ground material's textures, or 0 for none.
    bool ground_detail = true;  ///< Whether a fine mesh shows those textures in a GLB file.
    PlaceKind place = PlaceKind::scenic;
    bool compress_tiles = true;  ///< Whether a bake's 3D Tiles are quantised and compressed.

    static const Schema& schema();
};

}  // namespace tafoni
