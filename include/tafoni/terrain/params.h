#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/schema.h>

#include <optional>

namespace tafoni {

enum class TerrainMethod {
    fractal,  ///< Smooth interpolation, with offsets that follow the slope.
    classic,  ///< Midpoint displacement as FractLand did it, creases and all.
};

/// What lies beyond the user's grid.
enum class Outside { extend, sea };

/// An endless landscape. Every height is a pure function of these and the place.
struct TerrainParams {
    /// The user's grid, if any. Its north-west node is the world's origin, and its nodes are kept exactly.
    ElevationInput elevation;
    Seed seed = 1;
    TerrainMethod method = TerrainMethod::fractal;
    Outside outside = Outside::extend;
    double sea_level = 0;
    double relief = 1;
    double roughness = 1;

    static const Schema& schema() {
        using Self = TerrainParams;
        static const Schema table = {{
            describe(&Self::elevation, {.name = "elevation", .help = "Coarse elevation grid to refine"}),
            describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
            describe(&Self::method,
                     {.name = "method", .help = "How detail is made", .choices = {"fractal", "classic"}}),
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
        }};
        return table;
    }
};

/// The most samples along a window's side.
inline constexpr int most_window_samples = 65537;
/// How far a window may start from the world's origin, in metres along X or Z.
inline constexpr double farthest_origin = 1e13;
/// Metres between a window's samples.
inline constexpr Range window_spacings = {0.005, 100000};

/// A window onto a landscape as a user asks for it. What is left out is chosen by `Terrain::choose_window`.
struct WindowParams {
    std::optional<Extent<int>> samples;
    std::optional<double> spacing;
    std::optional<Extent<double>> size;
    std::optional<glm::dvec2> origin;
    std::optional<Range> output_range;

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
        }};
        return table;
    }
};

}  // namespace tafoni
