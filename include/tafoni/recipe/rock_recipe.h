// The parameters of the generator "rock".
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/rock/mining.h>
#include <tafoni/rock/model.h>

namespace tafoni {

/// A kit: a set of consecutively numbered rocks from the same parameters.
struct KitParams {
    int count = 1;  ///< Rocks to make.
    /// The first rock's number. By default 0, and a single rock's files then carry no number.
    std::optional<int> first;
    std::string name = "rock";  ///< The prefix of the names of files and meshes.
    /// The user's own closed mesh, to break into fragments. If given, it replaces every rock.
    MeshInput mesh;

    static const Schema& schema();
};

/// All parameters of a rock recipe. A game that loads one passes `rock` and an index to the constructor of
/// `Rock`.
struct RockRecipe {
    KitParams kit;
    RockParams rock;
    /// How to break the rocks into fragments. Rock i uses `Random(rock.seed).fork("fragments", i)`.
    BreakParams mining;

    static const Schema& schema();
};

/// A rock preset's parameters, without size and detail. Throws an Error of kind `bad_value`, with a
/// suggestion, if there is no preset of that name.
RockKind rock_kind(std::string_view rock_preset);

}  // namespace tafoni
