// The two things that a planet's recipe can give. Their layers come in any order.
#pragma once

#include <tafoni/planet/layers.h>
#include <tafoni/recipe/planet_recipe.h>

namespace tafoni {

Product globe_product(const Planet& planet, const PlanetRecipe& recipe);

Product site_product(const Planet& planet, const PlanetRecipe& recipe, const std::optional<Scatter>& scatter,
                     const Context& context);

/// With stones, a scenic place is moved to where they lie thick, whatever the window.
LatLon landing_place(const Planet& planet, const LandingParams& landing,
                     const std::optional<Scatter>& scatter, const Context& context);

/// Adds the layers that a planet has, and terrain lacks.
std::vector<Layer> with_climate(std::vector<Layer> layers, const Planet& planet, const Projection& map);

}  // namespace tafoni
