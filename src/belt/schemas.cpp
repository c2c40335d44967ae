// The schema of `BeltParams`, which describe an asteroid belt. Each `describe` call gives one member its
// name, help text, unit and limits. Command-line flags, recipe files and validation are all derived from this
// table.
//
// A size is a diameter, and `rock-size` is a range LOW..HIGH. The number of asteroids per cubic kilometre
// with a diameter above d is
//   N(>d) = density * (d / reference_size)^-size_slope.
#include <tafoni/belt/belt.h>

#include "core/describe.h"

namespace tafoni {

const Schema& BeltParams::schema() {
    using Self = BeltParams;
    static const Schema table = {{
        describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
        describe(&Self::rock_size, {.name = "rock-size",
                                    .help = "Of the smallest and the largest; a lower LOW only adds",
                                    .unit = Unit::metres,
                                    .limits = asteroid_sizes}),
        describe(&Self::density, {.name = "density",
                                  .help = "Asteroids above --reference-size in a cubic kilometre",
                                  .limits = {0, 1e15}}),
        describe(&Self::reference_size, {.name = "reference-size",
                                         .help = "The size that --density counts from",
                                         .unit = Unit::metres,
                                         .limits = asteroid_sizes}),
        describe(&Self::size_slope, {.name = "size-slope",
                                     .help = "The count above a size falls as this power of it",
                                     .limits = {0.1, 5}}),
        describe(&Self::spin,
                 {.name = "spin",
                  .help = "Usual seconds that one of --reference-size takes to turn; 0 for never",
                  .limits = {0, 1e9}}),
        describe(&Self::shapes, {.name = "shapes",
                                 .help = "Different shapes that they share; 0 gives each its own",
                                 .limits = {0, 4096}}),
        describe(&Self::rock, {.name = "rock", .help = "Kind of rock"}),
    }};
    return table;
}

}  // namespace tafoni
