// The name, help and limits of each terrain parameter. Command-line flags, recipe files and validation are
// all derived from these tables.
#include <tafoni/terrain/params.h>

#include "core/describe.h"
#include "relief/ground_schema.h"

namespace tafoni {
namespace {

Schema other_landscapes_schema() {
    using Self = TerrainParams;
    using relief::landform_control;
    return {{
        describe(&Self::plateau, {.name = "plateau",
                                  .help = "Height of the land above its canyons, with no input",
                                  .unit = Unit::metres,
                                  .limits = {0, 3000},
                                  .since = 2,
                                  .implied = "0"}),
        describe(&Self::glaciers,
                 landform_control("glaciers",
                                  "How far ice has carved troughs, cirques and fjords, with no input", 1)),
        describe(&Self::badlands,
                 landform_control(
                     "badlands", "How far streams cut rugged land into low, sharp ridges, with no input", 1)),
        describe(
            &Self::dunes,
            landform_control("dunes", "Scales the sand dunes that bury gentle ground, with no input", 2)),
        describe(&Self::wind_direction,
                 {.name = "wind-direction",
                  .help = "Where the wind that shapes dunes blows from, in degrees clockwise from north",
                  .limits = {0, 360},
                  .since = 2,
                  .implied = "270"}),
    }};
}

Schema erosion_schema() {
    using Self = TerrainParams;
    return {{
        describe(&Self::erosion, {.name = "erosion",
                                  .help = "Scales the depth of the valleys that streams cut",
                                  .limits = {0, 2}}),
        describe(
            &Self::mountains,
            {.name = "mountains", .help = "Fraction of the generated land that is rugged", .limits = {0, 1}}),
        describe(&Self::valleys,
                 {.name = "valleys", .help = "Scales the width of valley floors", .limits = {0, 4}}),
        describe(&Self::lakes, {.name = "lakes", .help = "How common lakes are", .limits = {0, 1}}),
        describe(&Self::flood_sinks,
                 {.name = "flood-sinks",
                  .help = "Water fills the input's hollows wherever a gorge would have to cut its nodes",
                  .since = 2,
                  .implied = "true"}),
        describe(&Self::islands, {.name = "islands",
                                  .help = "How far coasts break up into islands, with no input",
                                  .limits = {0, 1}}),
        describe(&Self::strata, {.name = "strata",
                                 .help = "How far level beds of rock make cliffs and benches",
                                 .limits = {0, 1}}),
    }};
}

}  // namespace

const Schema& TerrainParams::schema() {
    using Self = TerrainParams;
    static const Schema table = relief::with_ground_controls<Self>(join(
        {{{
             describe(&Self::elevation, {.name = "elevation", .help = "DEM or heightmap to refine"}),
             describe(&Self::guide,
                      {.name = "guide",
                       .help = "The input steers only forms larger than this, and smaller ones are "
                               "carved afresh; 0 keeps its nodes",
                       .unit = Unit::metres,
                       .limits = {0, 1e6},
                       .since = 2,
                       .implied = "0"}),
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
             describe(
                 &Self::relief,
                 {.name = "relief", .help = "Scales the heights of generated land", .limits = {0.05, 3}}),
             describe(&Self::scale,
                      {.name = "scale",
                       .help = "Shrinks the landforms, with no input: at 0.25, 2 km hold what 8 km would",
                       .limits = {0.05, 2},
                       .since = 2,
                       .implied = "1"}),
             describe(&Self::roughness, {.name = "roughness",
                                         .help = "Scales generated detail; 0 only interpolates",
                                         .limits = {0, 3}}),
         }},
         erosion_schema(),
         other_landscapes_schema(),
         {{
             describe(&Self::temperature, {.name = "temperature",
                                           .help = "Yearly mean at sea level, in degrees Celsius",
                                           .limits = {-30, 40}}),
             describe(&Self::rainfall, {.name = "rainfall",
                                        .help = "Millimetres a year; it feeds rivers and plants",
                                        .limits = {0, 6000}}),
             describe(
                 &Self::landmarks,
                 {.name = "landmarks", .help = "Pads, roads, rivers, lakes and hills, where you want them"}),
         }}}));
    return table;
}

const Schema& WindowParams::schema() {
    using Self = WindowParams;
    // The user may give any two of the three parameters that share this group.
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
        describe(&Self::texture_pixels,
                 {.name = "texture-pixels",
                  .help = "Width of each ground material's textures: 0 for none, or at least 64",
                  .limits = {0, 8192},
                  .since = 2,
                  .implied = "1024"}),
        describe(&Self::ground_detail, {.name = "ground-detail",
                                        .help = "A GLB with vertices up to 4 m apart shows those textures",
                                        .since = 2,
                                        .implied = "false"}),
        describe(&Self::place, {.name = "place",
                                .help = "What the window shows, where no origin is given",
                                .choices = {"scenic", "summit", "valley", "river", "lake", "coast", "plain"},
                                .since = 2,
                                .implied = "scenic"}),
        describe(&Self::compress_tiles, {.name = "compress-tiles",
                                         .help = "A bake's 3D Tiles use meshopt compression",
                                         .since = 2,
                                         .implied = "false"}),
    }};
    return table;
}

}  // namespace tafoni
