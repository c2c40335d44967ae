// The parameters of the generator "plant".
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/plant/params.h>

namespace tafoni {

/// All parameters of a plant recipe: a kit of consecutively numbered plants. A game that loads one passes
/// `plant` and an index to the constructor of `Plant`.
struct PlantRecipe {
    int count = 1;  ///< Plants to make.
    /// The first plant's number. By default 0, and a single plant's files then carry no number.
    std::optional<int> first;
    std::string name = "plant";  ///< The prefix of the names of files and meshes.
    PlantParams plant;

    static const Schema& schema();
};

/// A plant preset's parameters. Throws an Error of kind `bad_value`, with a suggestion, if there is no preset
/// of that name.
PlantKind plant_kind(std::string_view plant_preset);

}  // namespace tafoni
