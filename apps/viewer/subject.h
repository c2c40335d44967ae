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
    /// Those of its scatter, painted.
    std::vector<Model> models;
};

/// A belt, and a model for each of its shapes.
struct Field {
    Sector sector;
    std::vector<Model> models;
};

/// What the viewer shows.
struct Subject {
    Recipe recipe;
    std::variant<Country, Field, Scene> content;
    std::vector<std::string> remarks;
};

/// Reads the recipe's inputs, and does all the work that must come before drawing.
Subject make_subject(const Recipe& recipe, const Context& context);

}  // namespace tafoni::viewer
