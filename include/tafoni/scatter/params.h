// What to scatter, and where.
#pragma once

#include <tafoni/rock/model.h>

#include <optional>
#include <vector>

namespace tafoni {

/// Metres across, of anything that is scattered.
inline constexpr Range stone_sizes = {0.005, 200};
/// Beyond any height, and any distance from water that a rule can tell.
inline constexpr double no_scatter_limit = 100000;

/// How many there are of each size. A size is the diameter of a ball that holds the stone.
struct ScatterSizes {
    Range size = {0.2, 2};
    double size_slope = 2.5;
    double density = 1000;
    std::optional<double> reference_size;
    double footprint = 1;

    static const Schema& schema() {
        using Self = ScatterSizes;
        static const Schema table = {{
            describe(&Self::size, {.name = "size",
                                   .help = "Of the smallest and the largest",
                                   .unit = Unit::metres,
                                   .limits = stone_sizes,
                                   .single = true}),
            describe(&Self::size_slope, {.name = "size-slope",
                                         .help = "The count above a size falls as this power of it",
                                         .limits = {0.1, 5}}),
            describe(&Self::density,
                     {.name = "density",
                      .help = "Count on a hectare: of all, or of those above the reference size",
                      .limits = {0, 1e9}}),
            describe(&Self::reference_size, {.name = "reference-size",
                                             .help = "With one, lowering the smallest size only adds stones",
                                             .unit = Unit::metres,
                                             .limits = stone_sizes}),
            describe(&Self::footprint, {.name = "footprint",
                                        .help = "Share of its size that each keeps to itself; less for trees",
                                        .limits = {0.02, 1}}),
        }};
        return table;
    }
};

/// Where they may lie. They thin out towards each limit, and stop at it.
struct ScatterRules {
    Range slope = {0, 35};
    Range height = {-no_scatter_limit, no_scatter_limit};
    Range water = {0, no_scatter_limit};
    std::string biomes;
    double patchiness = 0.5;
    double patch_size = 80;
    /// On a sphere it is an equirectangular map of the whole. On the plane, it needs an origin and a size.
    ImageInput mask;
    std::optional<glm::dvec2> mask_origin;
    std::optional<Extent<double>> mask_size;

    static const Schema& schema() {
        using Self = ScatterRules;
        static const Schema table = {{
            describe(&Self::slope, {.name = "slope", .help = "Of the ground, in degrees", .limits = {0, 90}}),
            describe(&Self::height, {.name = "height",
                                     .help = "Of the ground",
                                     .unit = Unit::metres,
                                     .limits = {-no_scatter_limit, no_scatter_limit}}),
            describe(&Self::water, {.name = "water",
                                    .help = "Distance from the shore, negative in the water",
                                    .unit = Unit::metres,
                                    .limits = {-no_scatter_limit, no_scatter_limit}}),
            describe(&Self::biomes,
                     {.name = "biomes",
                      .help = "Only in these, as in forest,conifers; or not in these, as in -snow,-ice"}),
            describe(
                &Self::patchiness,
                {.name = "patchiness", .help = "How far they thin out between patches", .limits = {0, 1}}),
            describe(&Self::patch_size, {.name = "patch-size",
                                         .help = "Distance between patches",
                                         .unit = Unit::metres,
                                         .limits = {4, 1e5}}),
            describe(&Self::mask,
                     {.name = "mask", .help = "PNG or JPEG: all where it is white, and none where black"}),
            describe(&Self::mask_origin, {.name = "mask-origin",
                                          .help = "X,Z of its north-west corner; by default the window's",
                                          .unit = Unit::metres,
                                          .limits = {-1e13, 1e13}}),
            describe(&Self::mask_size, {.name = "mask-size",
                                        .help = "Ground that it covers; by default the window",
                                        .unit = Unit::metres,
                                        .limits = {0.001, 1e9}}),
        }};
        return table;
    }
};

/// What they are, and how they rest. Nothing here moves one across the ground.
struct ScatterLook {
    RockKind rock;
    int shapes = 8;
    std::vector<int> triangles = {2000, 400, 80, 20};
    int pixels = 512;
    /// If there is one, it stands in for the rocks.
    OpenMeshInput mesh;
    Color tint = {0xff, 0xff, 0xff};
    double sink = 0.2;
    double lean = 1;
    double tumble = 10;

    static const Schema& schema() {
        using Self = ScatterLook;
        static const Schema table = {{
            describe(&Self::rock, {.name = "rock", .help = "Kind of rock"}),
            describe(&Self::shapes,
                     {.name = "shapes", .help = "Different shapes that the rocks share", .limits = {1, 256}}),
            describe(&Self::triangles, {.name = "triangles",
                                        .help = "Most triangles in each level of a rock, finest first",
                                        .limits = {20, 200000}}),
            describe(&Self::pixels, {.name = "pixels",
                                     .help = "Width of a rock's textures: 0 for none, or at least 64",
                                     .limits = {0, 8192}}),
            describe(&Self::mesh, {.name = "mesh", .help = "Mesh of your own, with Y up, in place of rocks"}),
            describe(&Self::tint,
                     {.name = "tint", .help = "Multiplies the colours of rocks, and is that of your mesh"}),
            describe(
                &Self::sink,
                {.name = "sink", .help = "Share of its height that lies in the ground", .limits = {0, 0.9}}),
            describe(&Self::lean,
                     {.name = "lean", .help = "From upright to square with the slope", .limits = {0, 1}}),
            describe(
                &Self::tumble,
                {.name = "tumble", .help = "Most degrees that each is tipped at random", .limits = {0, 30}}),
        }};
        return table;
    }
};

struct ScatterLayer {
    /// It is added to the seed.
    std::string name = "stones";
    ScatterSizes sizes;
    ScatterRules rules;
    ScatterLook look;

    static const Schema& schema() {
        using Self = ScatterLayer;
        static const Schema table = join({
            {{describe(&Self::name, {.name = "name", .help = "In placements and meshes"})}},
            section(&Self::sizes, "Sizes"),
            section(&Self::rules, "Rules"),
            section(&Self::look, "Look"),
        });
        return table;
    }
};

struct ScatterParams {
    Seed seed = 1;
    /// Room goes to larger stones first and, among those of about one size, to earlier layers.
    std::vector<ScatterLayer> layers;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&ScatterParams::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
            describe(&ScatterParams::layers, {.name = "layers", .help = "Kinds of stone, or of plant"}),
        }};
        return table;
    }
};

}  // namespace tafoni
