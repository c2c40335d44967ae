// Tables of the name, help text and limits of each parameter of a rock. `describe` ties one entry to a struct
// member. `.single` lets one number stand for a range, and `section` includes another struct's table under a
// heading.
#include <tafoni/rock/mining.h>
#include <tafoni/rock/params.h>

#include "core/describe.h"

namespace tafoni {

const Schema& BreakParams::schema() {
    using Self = BreakParams;
    static const Schema table = {{
        describe(&Self::fragments,
                 {.name = "fragments", .help = "Pieces to break it into", .limits = {1, 10000}}),
        describe(&Self::impact, {.name = "impact",
                                 .help = "Point, from the pivot, near which the pieces are finer",
                                 .unit = Unit::metres,
                                 .limits = {-1e9, 1e9}}),
        describe(&Self::unevenness,
                 {.name = "unevenness",
                  .help = "Of the inner faces; 0 leaves them flat, with the fewest triangles",
                  .limits = {0, 1}}),
    }};
    return table;
}

const Schema& RockShape::schema() {
    using Self = RockShape;
    static const Schema table = {{
        describe(&Self::size, {.name = "size",
                               .help = "Longest axis",
                               .unit = Unit::metres,
                               .limits = {1e-4, 1e7},
                               .single = true}),
        describe(&Self::axes, {.name = "axes",
                               .help = "Proportions, in place of --breadth and --thickness",
                               .limits = {1e-6, 1e9}}),
        describe(&Self::breadth, {.name = "breadth",
                                  .help = "Middle axis over longest",
                                  .limits = {thinnest_rock, 1},
                                  .single = true}),
        describe(&Self::thickness, {.name = "thickness",
                                    .help = "Shortest axis over middle",
                                    .limits = {thinnest_rock, 1},
                                    .single = true}),
        describe(&Self::chunkiness,
                 {.name = "chunkiness", .help = "From notched and hollowed to solid", .limits = {0, 1}}),
        describe(&Self::roundness,
                 {.name = "roundness", .help = "From cubic to spherical", .limits = {0, 1}}),
        describe(&Self::genome,
                 {.name = "genome",
                  .help = "Axiom and four rules, as a report prints them, in place of evolution",
                  .shorthand = {"GENOME"}}),
        describe(&Self::implode, {.name = "implode", .help = "Collapse the skeleton towards its centre"}),
        describe(&Self::erosion,
                 {.name = "erosion", .help = "Wears the skeleton and rounds the edges", .limits = {0, 1}}),
        describe(&Self::skin,
                 {.name = "skin", .help = "How the skeleton is covered", .choices = {"chipped", "classic"}}),
        describe(&Self::pose, {.name = "pose",
                               .help = "How it rests; floating puts the pivot at the centre of mass",
                               .choices = {"lying", "standing", "floating"}}),
    }};
    return table;
}

const Schema& RockRelief::schema() {
    using Self = RockRelief;
    static const Schema table = {{
        describe(&Self::jointing, {.name = "jointing",
                                   .help = "How the main faces lie",
                                   .choices = {"blocky", "columnar", "irregular"}}),
        describe(&Self::chips, {.name = "chips", .help = "Corners knocked off", .limits = {0, 200}}),
        describe(&Self::scars,
                 {.name = "scars", .help = "Shell-shaped flakes struck from edges", .limits = {0, 200}}),
        describe(&Self::ledges, {.name = "ledges", .help = "Slabs spalled from faces", .limits = {0, 200}}),
        describe(&Self::facets,
                 {.name = "facets", .help = "Depth of the small planes of a rough break", .limits = {0, 1}}),
        describe(&Self::roughness,
                 {.name = "roughness", .help = "Depth of lumps and grain", .limits = {0, 1}}),
        describe(&Self::foliation,
                 {.name = "foliation", .help = "Draws detail out along the bedding", .limits = {0, 1}}),
        describe(&Self::strata,
                 {.name = "strata", .help = "How far soft beds have weathered back", .limits = {0, 1}}),
        describe(&Self::cracks,
                 {.name = "cracks", .help = "Fraction of the stone that is cracked", .limits = {0, 1}}),
        describe(&Self::pits,
                 {.name = "pits", .help = "From a few gas bubbles to a honeycomb", .limits = {0, 1}}),
        describe(&Self::pit_size, {.name = "pit-size",
                                   .help = "Distance between pits, as a fraction of the rock's width",
                                   .limits = {0.005, 0.3}}),
        describe(&Self::craters, {.name = "craters", .help = "How densely impacts lie", .limits = {0, 1}}),
        describe(&Self::lobes, {.name = "lobes",
                                .help = "How deep a waist, or how high a ridge round the equator",
                                .limits = {0, 1}}),
    }};
    return table;
}

const Schema& RockStone::schema() {
    using Self = RockStone;
    static const Schema table = {{
        describe(&Self::color, {.name = "color", .help = "Of the fresh stone"}),
        describe(&Self::second_color, {.name = "second-color", .help = "Of its mottles and bands"}),
        describe(&Self::stain, {.name = "stain", .help = "Colour that weathering leaves"}),
        describe(&Self::variety,
                 {.name = "variety", .help = "How much colours differ from rock to rock", .limits = {0, 1}}),
        describe(&Self::speckle, {.name = "speckle", .help = "Contrast between crystals", .limits = {0, 1}}),
        describe(&Self::grain, {.name = "grain",
                                .help = "Size of crystals, as a fraction of the rock's width",
                                .limits = {0.001, 0.1}}),
        describe(&Self::banding,
                 {.name = "banding", .help = "From mottles to bands along the bedding", .limits = {0, 1}}),
        describe(&Self::veins, {.name = "veins", .help = "How often pale veins cross it", .limits = {0, 1}}),
        describe(&Self::weathering,
                 {.name = "weathering", .help = "How stained its old faces are", .limits = {0, 1}}),
        describe(&Self::lichen, {.name = "lichen", .help = "How much has grown on it", .limits = {0, 1}}),
        describe(&Self::gloss, {.name = "gloss", .help = "From dull to polished", .limits = {0, 1}}),
        describe(&Self::metal,
                 {.name = "metal", .help = "Fraction of it that is metallic ore", .limits = {0, 1}}),
        describe(
            &Self::density,
            {.name = "density", .help = "Kilograms a cubic metre, for mass and inertia", .limits = {1, 1e5}}),
    }};
    return table;
}

const Schema& RockDetail::schema() {
    using Self = RockDetail;
    static const Schema table = {{
        describe(&Self::triangles, {.name = "triangles",
                                    .help = "Most triangles in each level of detail, finest first",
                                    .limits = {20, 200000}}),
        describe(&Self::pixels, {.name = "pixels",
                                 .help = "Width of the textures: 0 for none, or at least 64",
                                 .limits = {0, 8192}}),
        describe(&Self::flat, {.name = "flat", .help = "Shade each triangle flat, with no normal map"}),
    }};
    return table;
}

const Schema& RockParams::schema() {
    using Self = RockParams;
    static const Schema table = join({
        {{describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
          describe(&Self::family, {.name = "family",
                                   .help = "A word added to the seed, so that two presets share no shape"})}},
        section(&Self::shape, "Shape"),
        section(&Self::relief, "Relief"),
        section(&Self::stone, "Stone"),
        section(&Self::detail, "Detail"),
    });
    return table;
}

}  // namespace tafoni
