// Tables of the name, help text and limits of each parameter of a pile. `describe` ties one entry to a struct
// member. `.single` lets one number stand for a range, and `.shorthand` one word for a struct. `.since` is
// the recipe version that added a parameter, and `.implied` its value in older recipes.
#include <tafoni/pile/params.h>

#include "core/describe.h"

namespace tafoni {

const Schema& PileRegion::schema() {
    static const Schema table = {{
        describe(&PileRegion::kind, {.name = "kind",
                                     .help = "Built-in region",
                                     .choices = {"heap", "box", "wall", "arch", "sphere"}}),
        describe(&PileRegion::file,
                 {.name = "file", .help = "Outline or closed mesh, in place of a built-in region"}),
    }};
    return table;
}

const Schema& PileGround::schema() {
    static const Schema table = {{
        describe(&PileGround::kind, {.name = "kind", .help = "Built-in ground", .choices = {"flat", "none"}}),
        describe(&PileGround::file,
                 {.name = "file", .help = "DEM or heightmap, in place of a built-in ground"}),
        describe(
            &PileGround::origin,
            {.name = "origin",
             .help = "X,Z of the grid's north-west node; by default where Tafoni exported it from, or 0,0",
             .unit = Unit::metres,
             .limits = {-1e8, 1e8},
             .since = 2,
             .implied = "0,0"}),
    }};
    return table;
}

const Schema& PileSite::schema() {
    using Self = PileSite;
    static const Schema table = {{
        describe(
            &Self::region,
            {.name = "region",
             .help = "heap, box, wall, arch, sphere, a closed mesh, or an outline from a picture or a GIS",
             .shorthand = {"NAME|FILE", PileRegion::expand}}),
        describe(&Self::path,
                 {.name = "path", .help = "Line for a wall or a heap to follow, from a CSV or a GIS"}),
        describe(&Self::size, {.name = "size",
                               .help = "Length, height and depth of the region",
                               .unit = Unit::metres,
                               .limits = {1e-3, 1e7}}),
        describe(&Self::height, {.name = "height",
                                 .help = "Of the region, in place of that of --size",
                                 .unit = Unit::metres,
                                 .limits = {1e-3, 1e7}}),
        describe(&Self::ground,
                 {.name = "ground",
                  .help = "flat, none, or an elevation file; by default none under a sphere or a mesh",
                  .shorthand = {"NAME|FILE", PileGround::expand}}),
        describe(&Self::at, {.name = "at",
                             .help = "The region's middle; by default 0,0 or the middle of the ground",
                             .unit = Unit::metres,
                             .limits = {-1e8, 1e8}}),
        describe(&Self::repose,
                 {.name = "repose", .help = "Degrees at which a heap's sides rise", .limits = {5, 85}}),
        describe(&Self::batter, {.name = "batter",
                                 .help = "Degrees by which a wall, box or outline leans in",
                                 .limits = {0, 60}}),
        describe(&Self::ring, {.name = "ring",
                               .help = "Thickness of an arch, as a fraction of its length",
                               .limits = {0.02, 0.45}}),
        describe(
            &Self::strays,
            {.name = "strays", .help = "How many stones lie beyond the foot of a heap", .limits = {0, 1}}),
        describe(&Self::faces, {.name = "faces",
                                .help = "Whether rocks are left whole, or cut to the region",
                                .choices = {"rough", "dressed"}}),
        describe(&Self::every_part,
                 {.name = "every-part",
                  .help = "With no ground, fill each part of the region, and not only the largest",
                  .since = 2,
                  .implied = "false"}),
        describe(&Self::coping,
                 {.name = "coping",
                  .help = "Height of a wall's top row of slabs on edge, or 0; by default to suit the wall",
                  .unit = Unit::metres,
                  .limits = {0, 1e6},
                  .since = 2,
                  .implied = "0"}),
    }};
    return table;
}

const Schema& PileStones::schema() {
    using Self = PileStones;
    static const Schema table = {{
        describe(&Self::rock_size, {.name = "rock-size",
                                    .help = "Length of a middling rock, or of the smallest and largest",
                                    .unit = Unit::metres,
                                    .limits = {1e-4, 1e6},
                                    .single = true}),
        describe(&Self::spread, {.name = "spread",
                                 .help = "Largest rock over smallest, where --rock-size is one length",
                                 .limits = {1, widest_spread}}),
        describe(&Self::flatness, {.name = "flatness", .help = "From lumps to slabs", .limits = {0, 1}}),
        describe(&Self::jumble,
                 {.name = "jumble", .help = "From lying level to lying anyhow", .limits = {0, 1}}),
        describe(&Self::fit,
                 {.name = "fit", .help = "From tipped loosely to fitted closely", .limits = {0, 1}}),
        describe(&Self::roundness, {.name = "roundness",
                                    .help = "From blocks to pebbles; by default to suit --rock",
                                    .limits = {0, 1}}),
        describe(&Self::erosion,
                 {.name = "erosion",
                  .help = "Wears rocks away between their contacts; by default that of --rock",
                  .limits = {0, 1}}),
    }};
    return table;
}

const Schema& PileDetail::schema() {
    static const Schema table = {{
        describe(&PileDetail::triangles,
                 {.name = "triangles",
                  .help = "Most triangles of a rock in each level of detail, finest first",
                  .limits = {20, 4000}}),
        describe(&PileDetail::pixels,
                 {.name = "pixels",
                  .help = "Width of the textures that all rocks share: 0 for none, or at least 64",
                  .limits = {0, 8192}}),
        describe(
            &PileDetail::shell,
            {.name = "shell",
             .help = "Most triangles of the pile's outside as one mesh, in each level of detail; 0 for none",
             .limits = {0, 200000},
             .since = 2,
             .implied = "0"}),
        describe(&PileDetail::cull, {.name = "cull",
                                     .help = "Leave the rocks that no ray reaches out of the merged mesh",
                                     .since = 2,
                                     .implied = "false"}),
    }};
    return table;
}

const Schema& PileParams::schema() {
    using Self = PileParams;
    static const Schema table = join({
        {{describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"})}},
        section(&Self::site, "Region"),
        section(&Self::stones, "Rocks"),
        {{describe(&Self::rock, {.name = "rock", .help = "Rock preset whose surface the rocks take"})}},
        section(&Self::detail, "Detail"),
    });
    return table;
}

}  // namespace tafoni
