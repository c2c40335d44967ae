#pragma once

#include <tafoni/recipe/recipe.h>

#include <variant>

namespace tafoni::viewer {

/// Land, and where a flight over it is bound.
struct Country {
    Land land;
    /// Metres above the datum at the land's place.
    double ground = 0;
    /// Level, and towards the widest view from there.
    glm::dvec3 heading = {0, 0, -1};
};

/// What the viewer shows.
struct Subject {
    Recipe recipe;
    std::variant<Country, Scene> content;
    std::vector<std::string> remarks;
};

/// Reads the recipe's inputs, and does all the work that must come before drawing.
Subject make_subject(const Recipe& recipe, const Context& context);

}  // namespace tafoni::viewer
