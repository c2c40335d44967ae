// The name, help and limits of each planet parameter. Command-line flags, recipe files and validation are all
// derived from these tables.
#include <tafoni/planet/params.h>

#include "core/describe.h"
#include "relief/ground_schema.h"

namespace tafoni {
namespace {

/// A terrain's, with places in degrees. A path's file would be read in metres, so there is none.
const Schema& planet_landmark_schema() {
    static const Schema table = [] {
        Schema schema = Landmark::schema();
        std::erase_if(schema.parameters, [](const Parameter& parameter) { return parameter.name == "path"; });
        for (Parameter& parameter : schema.parameters) {
            if (parameter.name != "at" && parameter.name != "points") continue;
            parameter.help = parameter.name == "at" ? "Its centre" : "Each point of its line or its outline";
            parameter.unit = Unit::lat_lon;
            parameter.limits = {-360, 360};
        }
        return schema;
    }();
    return table;
}

Parameter planet_landmarks() {
    static const ValueType list = [] {
        ValueType type = value_type<std::vector<Landmark>>;
        type.children = planet_landmark_schema;
        return type;
    }();
    Parameter parameter = describe(&PlanetParams::landmarks,
                                   {.name = "landmarks",
                                    .help = "Pads, roads, rivers, lakes and hills, where you want them",
                                    .since = 2,
                                    .implied = "0"});
    parameter.type = &list;
    return parameter;
}

}  // namespace

const Schema& PlanetParams::schema() {
    using Self = PlanetParams;
    static const Schema table = relief::with_ground_controls<Self>({{
        describe(&Self::elevation,
                 {.name = "elevation", .help = "Equirectangular heights or land mask of a whole world"}),
        describe(&Self::guide, {.name = "guide",
                                .help = "The input's heights steer only forms larger than this, and smaller "
                                        "ones are made afresh; 0 follows them all",
                                .unit = Unit::metres,
                                .limits = {0, 1e8},
                                .since = 2,
                                .implied = "0"}),
        describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
        describe(
            &Self::method,
            {.name = "method", .help = "How detail is made", .choices = {"eroded", "fractal", "classic"}}),
        describe(&Self::radius, {.name = "radius",
                                 .help = "From the centre to height 0",
                                 .unit = Unit::metres,
                                 .limits = {1e4, 5e7}}),
        describe(&Self::ocean, {.name = "ocean",
                                .help = "Fraction of the area that is sea, with no input",
                                .limits = {0, 0.99}}),
        describe(
            &Self::plates,
            {.name = "plates", .help = "Tectonic plates; more make smaller continents", .limits = {0, 40}}),
        describe(&Self::mountains,
                 {.name = "mountains", .help = "How much of the generated land is rugged", .limits = {0, 1}}),
        describe(
            &Self::islands,
            {.name = "islands", .help = "How far generated land breaks up into islands", .limits = {0, 1}}),
        describe(&Self::craters,
                 {.name = "craters", .help = "How thickly craters of every size lie", .limits = {0, 1}}),
        describe(&Self::relief,
                 {.name = "relief", .help = "Scales generated heights and depths", .limits = {0.05, 3}}),
        describe(&Self::roughness,
                 {.name = "roughness", .help = "Scales generated detail", .limits = {0, 3}}),
        describe(&Self::erosion,
                 {.name = "erosion", .help = "Scales the depth of valleys and gullies", .limits = {0, 2}}),
        describe(&Self::lakes, {.name = "lakes", .help = "How common lakes are", .limits = {0, 1}}),
        describe(&Self::air,
                 {.name = "air", .help = "Without it there is no weather, and the ground is bare dust"}),
        describe(&Self::warmth,
                 {.name = "warmth", .help = "Degrees Celsius warmer than Earth", .limits = {-60, 30}}),
        describe(
            &Self::wetness,
            {.name = "wetness", .help = "Scales the rain, which feeds rivers and plants", .limits = {0, 4}}),
        describe(
            &Self::tilt,
            {.name = "tilt", .help = "Of the axis, in degrees; it makes the seasons", .limits = {0, 45}}),
        describe(&Self::rust, {.name = "rust", .help = "How red the soil and rock are", .limits = {0, 1}}),
        planet_landmarks(),
    }});
    return table;
}

const Schema& GlobeParams::schema() {
    using Self = GlobeParams;
    static const Schema table = {{
        describe(&Self::pixels,
                 {.name = "pixels", .help = "Width of a map, which is half as high", .limits = {16, 65536}}),
        describe(&Self::cubemap,
                 {.name = "cubemap", .help = "Maps are a row of six faces, each a quarter of --pixels wide"}),
        describe(
            &Self::subdivisions,
            {.name = "subdivisions", .help = "Of the mesh, which has 20 x 4^N triangles", .limits = {0, 11}}),
        describe(&Self::exaggeration,
                 {.name = "exaggeration", .help = "Scales the heights of the mesh", .limits = {0, 200}}),
        describe(&Self::bump,
                 {.name = "bump",
                  .help = "Scales slopes in normal maps and previews; by default, until mountains show",
                  .limits = {0, 200}}),
        describe(&Self::facing, {.name = "facing",
                                 .help = "The middle of the preview; by default where most land is",
                                 .unit = Unit::lat_lon,
                                 .limits = {-360, 360}}),
    }};
    return table;
}

}  // namespace tafoni
