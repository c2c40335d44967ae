#pragma once

#include <tafoni/planet/params.h>
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/terrain/params.h>

namespace tafoni {

/// Where to land, if anywhere.
struct LandingParams {
    std::optional<glm::dvec2> at;
    /// Giving its samples, spacing, size or origin lands too, at a scenic place if none is named.
    WindowParams window;

    [[nodiscard]] bool lands() const {
        return at || window.samples || window.spacing || window.size || window.origin;
    }

    static const Schema& schema();
};

/// What the `Parameters` of the generator "planet" hold. A game that loads a recipe gives `world` to a
/// `Planet`.
struct PlanetRecipe {
    PlanetParams world;
    GlobeParams globe;
    LandingParams landing;
    ScatterRecipe scatter;

    static const Schema& schema() {
        static const Schema table = join(
            {section(&PlanetRecipe::world, "World"), section(&PlanetRecipe::globe, "Globe"),
             section(&PlanetRecipe::landing, "Landing site"), section(&PlanetRecipe::scatter, "Scatter")});
        return table;
    }
};

}  // namespace tafoni
