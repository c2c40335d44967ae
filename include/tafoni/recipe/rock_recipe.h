#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/rock/mining.h>
#include <tafoni/rock/model.h>

namespace tafoni {

/// Which rocks to make, and what to call them.
struct KitParams {
    int count = 1;
    /// By default 0, and a single rock's files then carry no number.
    std::optional<int> first;
    std::string name = "rock";
    /// If there is one, it stands in for every rock.
    MeshInput mesh;

    static const Schema& schema() {
        using Self = KitParams;
        static const Schema table = {{
            describe(&Self::count, {.name = "count", .help = "Rocks to make", .limits = {1, 10000}}),
            describe(&Self::first,
                     {.name = "first", .help = "Number of the first rock; by default 0", .limits = {0, 1e9}}),
            describe(&Self::name, {.name = "name", .help = "What the names of files and meshes begin with"}),
            describe(&Self::mesh,
                     {.name = "mesh", .help = "Closed mesh of your own to break, in place of a rock"}),
        }};
        return table;
    }
};

/// What the `Parameters` of the generator "rock" hold. A game that loads a recipe gives `rock` and an index
/// to a `Rock`.
struct RockRecipe {
    KitParams kit;
    RockParams rock;
    /// Rock i is broken with `Random(rock.seed).fork("fragments", i)`.
    BreakParams mining;

    static const Schema& schema() {
        static const Schema table = join({section(&RockRecipe::kit, "Kit"), section(&RockRecipe::rock, "Kit"),
                                          section(&RockRecipe::mining, "Mining")});
        return table;
    }
};

/// Throws an Error of kind `bad_value`, with a suggestion, if there is no rock preset of that name.
RockKind rock_kind(std::string_view rock_preset);

}  // namespace tafoni
