// The parameters of the generator "planet".
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/planet/params.h>
#include <tafoni/recipe/picture_recipe.h>
#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/terrain/params.h>

namespace tafoni {

/// An optional landing site: a rectangle of flat terrain at one place, which is exported instead of the
/// globe.
struct LandingParams {
    std::optional<glm::dvec2> at;  ///< Latitude and longitude, in degrees. By default a scenic place.
    /// The site's grid of samples.
    WindowParams window;
    SiteKind site_kind = SiteKind::alpine;

    /// Whether a site is requested: `at`, or the window's samples, spacing, size, origin or place, is set.
    [[nodiscard]] bool lands() const {
        return at || window.samples || window.spacing || window.size || window.origin ||
               window.place != PlaceKind::scenic;
    }

    static const Schema& schema();
};

/// All parameters of a planet's recipe. A game that loads one passes `world` to the constructor of `Planet`.
struct PlanetRecipe {
    PlanetParams world;
    GlobeParams globe;  ///< The maps and mesh of the whole planet.
    LandingParams landing;
    ScatterRecipe scatter;  ///< Stones on the ground.
    PictureParams pictures;

    static const Schema& schema();
};

}  // namespace tafoni
