// The two results that a planet's recipe can give: the whole globe, or a landing site (a rectangle of flat
// terrain at one place). Their layers are unordered; the caller sorts them.
#pragma once

#include <tafoni/planet/layers.h>
#include <tafoni/recipe/planet_recipe.h>

#include "product/scenery.h"

namespace tafoni {

Product globe_product(const Planet& planet, const PlanetRecipe& recipe);

Product site_product(const std::shared_ptr<const Planet>& surface, const PlanetRecipe& recipe,
                     const std::optional<Scatter>& scatter, Scenery scenery, const Context& context);

/// The recipe's `at`, or else a scenic place, moved to where stones are dense if any are scattered.
LatLon landing_place(const Planet& planet, const LandingParams& landing,
                     const std::optional<Scatter>& scatter, const Context& context);

/// Adds the layers "temperature", "rainfall" and "koppen", which planets have and plain terrain lacks.
std::vector<Layer> with_climate_layers(std::vector<Layer> layers, const Planet& planet,
                                       const Projection& map);

/// For `Land::point_at`.
std::function<glm::dvec3(const glm::dvec2& place)> site_points(const Planet& planet, const LatLon& site);

/// A site's window: about its middle, or at the kind of place that `params` ask for.
Window site_window(const Planet& planet, const Terrain& site, const WindowParams& params);

}  // namespace tafoni
