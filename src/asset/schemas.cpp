// The name, help and limits of each parameter that the public headers of `asset` declare.
#include <tafoni/asset/figure.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>

#include "core/describe.h"

namespace tafoni {

const Schema& FigureOptions::schema() {
    static const Schema table = {{
        describe(&FigureOptions::ink, {.name = "ink",
                                       .help = "Which part of an SVG, PNG or JPEG is the figure",
                                       .choices = {"dark", "light", "alpha", "lines"},
                                       .flag = "ink"}),
    }};
    return table;
}

const Schema& MeshOptions::schema() {
    static const Schema table = {
        {describe(&MeshOptions::materials, {.name = "materials",
                                            .help = "Keep its own UVs, normals and materials",
                                            .since = 2,
                                            .implied = "false"})}};
    return table;
}

const Schema& NoOptions::schema() {
    static const Schema table;
    return table;
}

const Schema& GridCoding::schema() {
    using Self = GridCoding;
    static const Schema table = {{
        describe(&Self::encoding, {.name = "encoding",
                                   .help = "How an image's colours stand for heights",
                                   .choices = {"shades", "terrain-rgb", "terrarium"},
                                   .flag = "encoding"}),
        describe(&Self::legend,
                 {.name = "legend",
                  .help = "The heights of an image's colours, as in 2050c0=-50,40a040=100,fff=2km",
                  .flag = "legend",
                  .shorthand = {"COLOUR=HEIGHT,..."}}),
        describe(&Self::samples, {.name = "samples",
                                  .help = "Samples along each side of a raw file that is not square",
                                  .limits = {1, 1e6},
                                  .flag = "input-samples"}),
        describe(&Self::south_first,
                 {.name = "south-first",
                  .help = "The input's first row is its southern one, as in Unity's raw files",
                  .flag = "south-first"}),
        describe(&Self::height_unit,
                 {.name = "height-unit",
                  .help = "Unit of the input's heights, where the file has none or is wrong",
                  .choices = {"m", "ft", "us-ft"},
                  .flag = "height-unit",
                  .since = 2,
                  .implied = "auto"}),
    }};
    return table;
}

const Schema& ElevationOptions::schema() {
    static const Schema table = join(
        {{{
             describe(&ElevationOptions::cell, {.name = "cell",
                                                .help = "Spacing of the input grid, where the file has none",
                                                .unit = Unit::metres,
                                                .limits = {0.01, 100000},
                                                .flag = "cell"}),
             describe(&ElevationOptions::range, {.name = "range",
                                                 .help = "Heights that an image's black and white stand for",
                                                 .unit = Unit::metres,
                                                 .limits = {-100000, 100000},
                                                 .flag = "input-range"}),
             describe(&ElevationOptions::sketch,
                      {.name = "sketch",
                       .help = "Shrink a rough painting to this many samples across; the rest is generated",
                       .limits = {2, 65537},
                       .flag = "sketch"}),
         }},
         section(&ElevationOptions::coding, "")});
    return table;
}

const Schema& WorldMapOptions::schema() {
    static const Schema table =
        join({{{
                  describe(&WorldMapOptions::range, {.name = "range",
                                                     .help = "Heights that an image's black and white stand "
                                                             "for; without it, an image is a land mask",
                                                     .unit = Unit::metres,
                                                     .limits = {-100000, 100000},
                                                     .flag = "input-range"}),
                  describe(&WorldMapOptions::sketch,
                           {.name = "sketch",
                            .help = "Shrink a rough land mask to so many pixels across, for natural coasts",
                            .limits = {4, 65536},
                            .flag = "sketch"}),
              }},
              section(&WorldMapOptions::coding, "")});
    return table;
}

}  // namespace tafoni
