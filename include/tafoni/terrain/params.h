#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/schema.h>

#include <optional>
#include <vector>

namespace tafoni {

enum class TerrainMethod {
    eroded,   ///< Valleys, rivers and lakes, on ground that drains everywhere.
    fractal,  ///< Smooth interpolation, with offsets that follow the slope.
    classic,  ///< Midpoint displacement as FractLand did it, creases and all.
};

/// What lies beyond the user's grid.
enum class Outside { extend, sea };

/// How far a window or a landmark may lie from the world's origin, in metres along X or Z.
inline constexpr double farthest_origin = 1e13;

/// Ground that must be exact: a flat pad, or a patch of heights. It overrides all else, and need not drain.
struct Landmark {
    glm::dvec2 at = {0, 0};
    Extent<double> size = {100};
    double angle = 0;
    std::optional<double> height;
    double margin = 50;
    ElevationInput patch;
    bool bare = true;

    static const Schema& schema() {
        using Self = Landmark;
        static const Schema table = {{
            describe(&Self::at, {.name = "at",
                                 .help = "X,Z of its centre",
                                 .unit = Unit::metres,
                                 .limits = {-farthest_origin, farthest_origin}}),
            describe(&Self::size, {.name = "size",
                                   .help = "Sides of a pad; a patch has its own",
                                   .unit = Unit::metres,
                                   .limits = {0, 1e6}}),
            describe(&Self::angle, {.name = "angle",
                                    .help = "Degrees that it is turned, clockwise on the map",
                                    .limits = {-360, 360}}),
            describe(&Self::height,
                     {.name = "height",
                      .help = "Of a pad (auto: the ground's), or what raises a patch's own heights (auto: 0)",
                      .unit = Unit::metres,
                      .limits = {-1e5, 1e5}}),
            describe(&Self::margin, {.name = "margin",
                                     .help = "Width of the blend into the ground around",
                                     .unit = Unit::metres,
                                     .limits = {0, 1e6}}),
            describe(&Self::patch,
                     {.name = "patch",
                      .help = "Elevation grid whose heights replace the ground; they are not added to it"}),
            describe(&Self::bare, {.name = "bare", .help = "A pad is cleared of plants and snow"}),
        }};
        return table;
    }
};

/// An endless landscape. Every height is a pure function of these and the place.
struct TerrainParams {
    /// The user's grid, if any. Its north-west node is the world's origin, and its nodes are kept exactly.
    ElevationInput elevation;
    Seed seed = 1;
    TerrainMethod method = TerrainMethod::eroded;
    Outside outside = Outside::extend;
    double sea_level = 0;
    double relief = 1;
    double roughness = 1;

    // These shape eroded land alone.
    double erosion = 1;
    double mountains = 0.35;
    double valleys = 1;
    double lakes = 0.3;
    double islands = 0.25;
    double strata = 0;

    double temperature = 13;
    double rainfall = 1000;

    /// Later ones lie over earlier ones.
    std::vector<Landmark> landmarks;

    static const Schema& schema() {
        using Self = TerrainParams;
        static const Schema table = {{
            describe(&Self::elevation, {.name = "elevation", .help = "Coarse elevation grid to refine"}),
            describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
            describe(&Self::method, {.name = "method",
                                     .help = "How detail is made",
                                     .choices = {"eroded", "fractal", "classic"}}),
            describe(&Self::outside, {.name = "outside",
                                      .help = "What lies beyond the input: endless land, or open sea",
                                      .choices = {"extend", "sea"}}),
            describe(&Self::sea_level, {.name = "sea-level",
                                        .help = "Height of the sea",
                                        .unit = Unit::metres,
                                        .limits = {-20000, 20000}}),
            describe(&Self::relief,
                     {.name = "relief", .help = "Scales the heights of invented land", .limits = {0.05, 3}}),
            describe(&Self::roughness, {.name = "roughness",
                                        .help = "Scales invented detail; 0 only interpolates",
                                        .limits = {0, 3}}),
            describe(&Self::erosion,
                     {.name = "erosion", .help = "Scales the depth of gullies", .limits = {0, 2}}),
            describe(
                &Self::mountains,
                {.name = "mountains", .help = "Share of the invented land that is rugged", .limits = {0, 1}}),
            describe(&Self::valleys,
                     {.name = "valleys", .help = "Scales the width of valley floors", .limits = {0, 4}}),
            describe(&Self::lakes, {.name = "lakes", .help = "How common lakes are", .limits = {0, 1}}),
            describe(&Self::islands, {.name = "islands",
                                      .help = "How far coasts break up into islands, with no input",
                                      .limits = {0, 1}}),
            describe(&Self::strata, {.name = "strata",
                                     .help = "How far rock layers make cliffs and benches, with no input",
                                     .limits = {0, 1}}),
            describe(&Self::temperature, {.name = "temperature",
                                          .help = "Yearly mean at sea level, in degrees Celsius",
                                          .limits = {-30, 40}}),
            describe(&Self::rainfall, {.name = "rainfall",
                                       .help = "Millimetres a year; it feeds rivers and plants",
                                       .limits = {0, 6000}}),
            describe(&Self::landmarks,
                     {.name = "landmarks", .help = "Flat pads and height patches, laid last"}),
        }};
        return table;
    }
};

/// The most samples along a window's side.
inline constexpr int most_window_samples = 65537;
/// Metres between a window's samples.
inline constexpr Range window_spacings = {0.005, 100000};

/// A window onto a landscape as a user asks for it. What is left out is chosen by `Terrain::choose_window`.
struct WindowParams {
    std::optional<Extent<int>> samples;
    std::optional<double> spacing;
    std::optional<Extent<double>> size;
    std::optional<glm::dvec2> origin;
    // These shape a recipe's files, and not the window.
    std::optional<Range> output_range;
    double max_error = 0;

    static const Schema& schema() {
        using Self = WindowParams;
        constexpr Alternatives any_two = {"window", 2};
        static const Schema table = {{
            describe(&Self::samples, {.name = "samples",
                                      .help = "Samples along each side",
                                      .limits = {2, most_window_samples},
                                      .alternatives = any_two}),
            describe(&Self::spacing, {.name = "spacing",
                                      .help = "Distance between samples",
                                      .unit = Unit::metres,
                                      .limits = window_spacings,
                                      .alternatives = any_two}),
            describe(&Self::size, {.name = "size",
                                   .help = "Distance from the first sample to the last",
                                   .unit = Unit::metres,
                                   .limits = {window_spacings.low, 1e9},
                                   .alternatives = any_two}),
            describe(&Self::origin,
                     {.name = "origin",
                      .help = "X,Z of the north-west sample; by default the input's, or a scenic place",
                      .unit = Unit::metres,
                      .limits = {-farthest_origin, farthest_origin}}),
            describe(&Self::output_range, {.name = "output-range",
                                           .help = "Heights that 16-bit files span; by default the window's",
                                           .unit = Unit::metres,
                                           .limits = {-1e6, 1e6}}),
            describe(&Self::max_error,
                     {.name = "max-error",
                      .help = "How far the mesh may stray from the samples, for fewer triangles; 0 keeps all",
                      .unit = Unit::metres,
                      .limits = {0, 10000}}),
        }};
        return table;
    }
};

}  // namespace tafoni
