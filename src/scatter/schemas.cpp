// The schemas of the parameters for scattering stones or plants over the ground. Each `describe` call gives
// one struct member its name, help text, unit and limits. Command-line flags, recipe files and validation are
// all derived from these tables.
//
// A scatter has layers, one for each kind of object. A layer has sizes (a power law of diameters), rules
// (where objects may lie) and a look (their models and poses). Each help text is shown after its parameter's
// name. In it, the window is the rectangle of terrain that is exported.
#include <tafoni/scatter/params.h>

#include "core/describe.h"

#include <algorithm>

namespace tafoni {
namespace {

/// The allowed values of one of the ground's masks.
Description mask_rule(std::string_view name, std::string_view help) {
    return {.name = name, .help = help, .limits = {0, 1}, .since = 2, .implied = "0..1"};
}

}  // namespace

const Schema& ScatterSizes::schema() {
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
        describe(&Self::density, {.name = "density",
                                  .help = "Count on a hectare: of all, or of those above the reference size",
                                  .limits = {0, 1e9}}),
        describe(&Self::reference_size, {.name = "reference-size",
                                         .help = "With one, lowering the smallest size only adds stones",
                                         .unit = Unit::metres,
                                         .limits = stone_sizes}),
        describe(&Self::footprint, {.name = "footprint",
                                    .help = "Fraction of its size that each keeps to itself; less for trees",
                                    .limits = {0.02, 1}}),
    }};
    return table;
}

const Schema& ScatterRules::schema() {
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
        describe(&Self::patchiness,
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
        describe(&Self::curvature,
                 mask_rule("curvature", "Of the ground, from hollows through 0.5 to crests")),
        describe(&Self::occlusion, mask_rule("occlusion", "Of the ground, from shut in to open to the sky")),
        describe(&Self::sediment,
                 mask_rule("sediment", "Of the ground; talus, bars and beaches are above 0.5")),
        describe(&Self::wetness, mask_rule("wetness", "Of the ground, from dry crests to bogs")),
        describe(&Self::streams,
                 mask_rule("streams", "Of the ground, from hillsides through gullies to rivers")),
        describe(&Self::canopy, mask_rule("canopy", "Share of the ground that is under trees")),
    }};
    return table;
}

const Schema& ScatterLook::schema() {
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
            {.name = "sink", .help = "Fraction of its height that lies in the ground", .limits = {0, 0.9}}),
        describe(&Self::lean,
                 {.name = "lean", .help = "From upright to square with the slope", .limits = {0, 1}}),
        describe(&Self::tumble,
                 {.name = "tumble", .help = "Most degrees that each is tipped at random", .limits = {0, 30}}),
    }};
    return table;
}

const Schema& ScatterPlant::schema() {
    using Self = ScatterPlant;
    const auto as_for_one_plant = [](std::string_view name) -> Description {
        return *std::ranges::find(PlantLife::schema().parameters, name, &Parameter::name);
    };
    static const Schema table = {{
        describe(&Self::plant, {.name = "plant", .help = "Kind of plant"}),
        describe(&Self::age, as_for_one_plant("age")),
        describe(&Self::crowding, as_for_one_plant("crowding")),
        describe(&Self::state, as_for_one_plant("state")),
        describe(&Self::forest_cover,
                 {.name = "forest-cover",
                  .help = "Share of the ground that it covers under trees; for a tree, its share of them",
                  .limits = {0, 1}}),
        describe(&Self::open_cover,
                 {.name = "open-cover", .help = "Share of other ground that it covers", .limits = {0, 1}}),
        describe(&Self::temperature, {.name = "temperature",
                                      .help = "Yearly mean that it needs, in degrees Celsius",
                                      .limits = {-60, 60}}),
        describe(&Self::moisture, {.name = "moisture",
                                   .help = "Rainfall that it needs, over potential evaporation",
                                   .limits = {0, 100}}),
        describe(&Self::max_water_distance,
                 {.name = "max-water-distance",
                  .help = "Farthest from water that it grows; by default, any distance",
                  .unit = Unit::metres,
                  .limits = {1, 20}}),
    }};
    return table;
}

const Schema& ScatterLayer::schema() {
    using Self = ScatterLayer;
    static const Schema table = join({
        {{describe(&Self::name, {.name = "name", .help = "In placements and meshes"})}},
        section(&Self::sizes, "Sizes"),
        section(&Self::rules, "Rules"),
        section(&Self::look, "Look"),
        {{describe(&Self::season, {.name = "season",
                                   .help = "Of its plants",
                                   .choices = {"spring", "summer", "autumn", "winter"},
                                   .since = 2,
                                   .implied = "summer"}),
          describe(
              &Self::plants,
              {.name = "plants", .help = "Species to grow, in place of rocks", .since = 2, .implied = "0"})}},
    });
    return table;
}

const Schema& ScatterParams::schema() {
    static const Schema table = {{
        describe(&ScatterParams::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
        describe(&ScatterParams::layers, {.name = "layers", .help = "Kinds of stone, or of plant"}),
    }};
    return table;
}

}  // namespace tafoni
