// The name, help text and limits of each parameter of a space filling. The command line, recipe files and
// language bindings are driven by these tables: `describe` ties a struct member to its entry. In the help, c
// and N are the constants of the size law, by which shape i's area or volume is proportional to (i + N)^-c.
#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>

#include "core/describe.h"

namespace tafoni {

const Schema& PaletteEntry::schema() {
    static const Schema table = {{
        describe(&PaletteEntry::color, {.name = "color", .help = "sRGB"}),
        describe(
            &PaletteEntry::weight,
            {.name = "weight", .help = "How often it is picked, against the others", .limits = {0, 1e6}}),
    }};
    return table;
}

const Schema& FillLook::schema() {
    using Self = FillLook;
    static const Schema table = {{
        describe(&Self::finish,
                 {.name = "finish",
                  .help = "What the maps show the shapes as",
                  .choices = {"plain", "stone", "bubble", "pore", "leaf", "crater", "bedrock", "scree",
                              "gravel", "sand", "soil", "grass", "litter", "needles", "snow", "road"}}),
        describe(&Self::palette, {.name = "palette",
                                  .help = "A colour for shapes to pick at random",
                                  .flag = "color",
                                  .shorthand = {"RRGGBB[:WEIGHT]", PaletteEntry::expand}}),
        describe(&Self::color_image,
                 {.name = "color-image", .help = "PNG or JPEG that shapes take their colours from"}),
        describe(&Self::background, {.name = "background", .help = "Colour between the shapes"}),
        describe(&Self::relief, {.name = "relief", .help = "Scales heights and depths", .limits = {0, 4}}),
        describe(&Self::warp,
                 {.name = "warp", .help = "How far the maps bend shapes out of true", .limits = {0, 1}}),
        describe(&Self::slice, {.name = "slice",
                                .help = "Y at which maps cut a 3D filling; by default halfway up",
                                .unit = Unit::metres}),
        describe(&Self::pixels,
                 {.name = "pixels", .help = "Width of pictures and maps", .limits = {4, most_fill_pixels}}),
        describe(&Self::strata, {.name = "strata",
                                 .help = "How bedded the stone of a ground finish is",
                                 .limits = {0, 1},
                                 .since = 2,
                                 .implied = "0"}),
        describe(&Self::moss, {.name = "moss",
                               .help = "Lichen on the stone of a ground finish, and moss on its litter",
                               .limits = {0, 1},
                               .since = 2,
                               .implied = "0"}),
    }};
    return table;
}

const Schema& ShapeParams::schema() {
    using Self = ShapeParams;
    static const Schema table = {{
        describe(&Self::kind, {.name = "kind",
                               .help = "Built-in shape",
                               .choices = {"segment", "circle", "square", "rectangle", "ellipse", "polygon",
                                           "star", "ring", "pebble", "lily", "sphere", "cube", "box",
                                           "ellipsoid", "tetrahedron", "torus"}}),
        describe(&Self::file,
                 {.name = "file", .help = "Outline or closed mesh, in place of a built-in shape"}),
        describe(&Self::rock,
                 {.name = "rock", .help = "Rock preset, or name among the rocks, in place of either"}),
        describe(&Self::name,
                 {.name = "name", .help = "In placements and meshes; by default the file's or the kind's"}),
        describe(
            &Self::weight,
            {.name = "weight", .help = "Its fraction of the count, against the others", .limits = {0, 1e6}}),
        describe(&Self::aspect,
                 {.name = "aspect",
                  .help = "Each axis over the last, of a rectangle, ellipse, pebble, box or ellipsoid",
                  .limits = {0.05, 1}}),
        describe(&Self::sides,
                 {.name = "sides", .help = "Of a polygon, or the points of a star", .limits = {3, 64}}),
        describe(&Self::inner, {.name = "inner",
                                .help = "Inner radius over outer, of a star, ring or torus",
                                .limits = {0.05, 0.95}}),
    }};
    return table;
}

const Schema& ContainerParams::schema() {
    using Self = ContainerParams;
    static const Schema table = {{
        describe(&Self::kind, {.name = "kind",
                               .help = "Built-in container",
                               .choices = {"interval", "rectangle", "circle", "box", "sphere"}}),
        describe(&Self::file,
                 {.name = "file", .help = "Outline or closed mesh, in place of a built-in container"}),
    }};
    return table;
}

namespace {

/// The parameters that choose the shapes and the container.
Schema space_schema() {
    using Self = FillParams;
    return {{
        describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
        describe(&Self::dimensions,
                 {.name = "dim", .help = "Dimensions; by default the shapes', or 2", .limits = {1, 3}}),
        describe(&Self::shapes,
                 {.name = "shapes",
                  .help = "segment; circle, square, rectangle, ellipse, polygon, triangle, hexagon, star, "
                          "ring, pebble, lily, or an SVG, PNG or JPEG; sphere, cube, box, ellipsoid, "
                          "tetrahedron, torus, or a mesh; or a rock preset",
                  .flag = "shape",
                  .shorthand = {"NAME|FILE[:WEIGHT]", ShapeParams::expand}}),
        describe(&Self::container,
                 {.name = "container",
                  .help = "interval, rectangle, circle, box, sphere, an SVG, PNG or JPEG, or a mesh",
                  .shorthand = {"NAME|FILE", ContainerParams::expand}}),
        describe(&Self::path, {.name = "path", .help = "Line to fill with segments, as CSV or GeoJSON"}),
        describe(&Self::size, {.name = "size",
                               .help = "Of the container, from the origin; by default 1, or a mesh's own",
                               .unit = Unit::metres,
                               .limits = {0.001, 1e7}}),
        describe(&Self::periodic,
                 {.name = "periodic", .help = "Shapes wrap round the edges, so that the result tiles"}),
        describe(&Self::rotation, {.name = "rotation",
                                   .help = "Most degrees that a shape is turned, or 'fixed' or 'free'",
                                   .limits = {0, 180},
                                   .named_values = {{"fixed", 0}, {"free", 180}}}),
        describe(&Self::gap, {.name = "gap",
                              .help = "Room that a shape keeps from earlier ones, as a fraction of its size",
                              .limits = {0, 1}}),
    }};
}

}  // namespace

namespace {

/// The parameters that choose the shapes' sizes, and when to stop.
Schema sizes_schema() {
    using Self = FillParams;
    // Of the parameters that share one of these groups, at most one may be given.
    constexpr Alternatives steepness = {"steepness"};
    constexpr Alternatives start = {"start"};
    constexpr Alternatives stop = {"stop"};
    return {{
        describe(&Self::tightness,
                 {.name = "tightness",
                  .help = "How tightly to pack, where 1 is about as much as the shapes allow",
                  .limits = {0.01, 1},
                  .alternatives = steepness}),
        describe(&Self::exponent, {.name = "exponent",
                                   .help = "c, above 1: higher shrinks faster and packs tighter",
                                   .alternatives = steepness}),
        describe(&Self::fractal_dimension, {.name = "fractal-dimension",
                                            .help = "Of the gaps: the dimensions over c",
                                            .alternatives = steepness}),
        describe(&Self::first_index, {.name = "first-index",
                                      .help = "N: higher starts with more, smaller shapes",
                                      .limits = {1, 1e10},
                                      .alternatives = start}),
        describe(&Self::max_size, {.name = "max-size",
                                   .help = "Size of the largest shape",
                                   .unit = Unit::metres,
                                   .limits = {1e-9, 1e9},
                                   .alternatives = start}),
        describe(&Self::count, {.name = "count",
                                .help = "Stop at this many shapes; 10000 if nothing says when to stop",
                                .limits = {1, most_fill_shapes},
                                .alternatives = stop}),
        describe(&Self::coverage, {.name = "coverage",
                                   .help = "Stop when this fraction, under 1, is filled",
                                   .alternatives = stop}),
        describe(&Self::min_size, {.name = "min-size",
                                   .help = "Stop at shapes of this size",
                                   .unit = Unit::metres,
                                   .limits = {1e-15, 1e9},
                                   .alternatives = stop}),
        describe(&Self::patience, {.name = "patience",
                                   .help = "Scales how long room is sought before giving up",
                                   .limits = {0.01, 100}}),
        // Revision 2 of the recipe format added this parameter, and older recipes imply false.
        describe(&Self::weigh_facets, {.name = "weigh-facets",
                                       .help = "Intricate outlines and meshes use up the patience sooner",
                                       .since = 2,
                                       .implied = "false"}),
    }};
}

}  // namespace

const Schema& FillParams::schema() {
    static const Schema table = join({space_schema(), sizes_schema()});
    return table;
}

}  // namespace tafoni
