// The name, help and limits of each of a landmark's parameters.
#include <tafoni/terrain/landmark.h>

#include "core/describe.h"

namespace tafoni {

const Schema& Landmark::schema() {
    using Self = Landmark;
    constexpr Range places = {-farthest_origin, farthest_origin};
    static const Schema table = {{
        describe(&Self::kind, {.name = "kind",
                               .help = "What it is",
                               .choices = {"pad", "road", "river", "lake", "raise", "volcano"},
                               .since = 2,
                               .implied = "pad"}),
        describe(&Self::at,
                 {.name = "at", .help = "X,Z of its centre", .unit = Unit::metres, .limits = places}),
        describe(&Self::points, {.name = "points",
                                 .help = "X,Z of each point of its line or its outline",
                                 .unit = Unit::metres,
                                 .limits = places,
                                 .since = 2}),
        describe(&Self::path, {.name = "path", .help = "A file of those points", .since = 2}),
        describe(&Self::size,
                 {.name = "size",
                  .help = "Width and length of a pad, a lake or a hill; a patch has its heightmap's",
                  .unit = Unit::metres,
                  .limits = {0, 1e6}}),
        describe(
            &Self::angle,
            {.name = "angle", .help = "Rotation in degrees, clockwise on the map", .limits = {-360, 360}}),
        describe(&Self::height, {.name = "height",
                                 .help = "Of a pad or a lake's water, or what a hill or a patch adds",
                                 .unit = Unit::metres,
                                 .limits = {-1e5, 1e5}}),
        describe(&Self::width, {.name = "width",
                                .help = "Of a road or a river",
                                .unit = Unit::metres,
                                .limits = {0.5, 500},
                                .since = 2,
                                .implied = "6"}),
        describe(&Self::grade, {.name = "grade",
                                .help = "A road's steepest rise over run",
                                .limits = {0.001, 1},
                                .since = 2,
                                .implied = "0.12"}),
        describe(&Self::margin, {.name = "margin",
                                 .help = "The farthest beyond its edge that it changes the ground",
                                 .unit = Unit::metres,
                                 .limits = {0, 1e6}}),
        describe(&Self::patch,
                 {.name = "patch",
                  .help = "Heightmap whose heights replace the ground; they are not added to it"}),
        describe(&Self::bare, {.name = "bare", .help = "A pad is cleared of plants and snow"}),
        describe(&Self::natural, {.name = "natural",
                                  .help = "A pad has cut and filled banks, and streams go round it",
                                  .since = 2,
                                  .implied = "false"}),
    }};
    return table;
}

}  // namespace tafoni
