#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/rock/mining.h>
#include <tafoni/rock/params.h>

namespace tafoni {

/// What the `Parameters` of the generator "rock" hold. A game that loads a recipe gives `rock` and an index
/// to a `Rock`.
struct RockRecipe {
    RockParams rock;
    int count = 1;
    int first = 0;
    /// Rock i is broken with `Random(rock.seed).fork("fragments", i)`.
    BreakParams mining;
    /// If there is one, it stands in for every rock.
    MeshInput mesh;

    static const Schema& schema() {
        using Self = RockRecipe;
        static const Schema table = join({
            section(&Self::rock, "Kit"),
            section(&Self::mining, "Mining"),
            {{describe(&Self::count, {.name = "count", .help = "Rocks to make", .limits = {1, 10000}}),
              describe(&Self::first,
                       {.name = "first", .help = "Number of the first rock", .limits = {0, 1e9}}),
              describe(&Self::mesh,
                       {.name = "mesh", .help = "Closed mesh of your own to break, in place of a rock"})}},
        });
        return table;
    }
};

}  // namespace tafoni
