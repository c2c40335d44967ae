// The subject: everything that the viewer generates from a recipe (a generator and its parameters) before it
// can draw. It is terrain or a planet, an asteroid belt, or a static scene.
#pragma once

#include <tafoni/recipe/recipe.h>

#include "cli/view_request.h"
#include "viewer/camera.h"
#include "viewer/route.h"
#include "viewer/weather.h"

#include <variant>

namespace tafoni::viewer {

/// How the user asks to travel over land.
struct Itinerary {
    Travel travel = Travel::fly;
    std::optional<Route> route;  ///< In the X and Z of the terrain, or of a planet's landing site.
    /// It stands where the layer "eye" does: for a walk, or a descent to no given place.
    bool seeks_view = false;
};

/// Terrain or a planet, and the camera's destination on it.
struct LandSubject {
    Land land;  ///< The terrain or planet, its stones if any, and the camera's destination (`place`).
    /// The ground's height at `land.place`, in metres above the datum (the plane or sphere at height 0).
    double ground_height = 0;
    /// The horizontal unit vector towards the most open view from `land.place`.
    glm::dvec3 heading = {0, 0, -1};
    /// The textured meshes that the stones are instances of.
    std::vector<Model> models;
    glm::dvec3 north = {0, 0, -1};
    std::vector<GroundTexture> textures;
    Itinerary itinerary;
    SunBasis sun;
    Weather weather;
    /// The least metres between height samples. The ground's textures take over below this spacing.
    double finest_spacing = 0.1;
    /// If only its landmarks were edited: the surface that it was made from, and where it differs from that.
    std::weak_ptr<const Surface> edited_from;
    std::vector<SurfaceBox> changed;
};

/// An asteroid belt, and a model for each of the shapes that its asteroids share.
struct BeltSubject {
    Sector sector;  ///< The belt, the camera's starting `place`, and the detail of the models.
    std::vector<Model> models;
};

/// What the viewer shows.
struct Subject {
    Recipe recipe;
    std::variant<LandSubject, BeltSubject, Scene> content;
    std::vector<std::string> remarks;  ///< Warnings for the user.
};

/// Reads the recipe's inputs, and does all the work that must come before drawing.
/// Land shares what it can with an `earlier` subject.
Subject make_subject(const Recipe& recipe, const cli::ViewParams& params, const Context& context,
                     const Subject* earlier = nullptr);

/// The first step of that, which leaves land with no scenery, models or textures.
Subject make_bare_subject(const Recipe& recipe, const cli::ViewParams& params, const Context& context);
/// The second, which gives land its scatter. If `earlier` has the same parameters it lends its models, and
/// this returns true.
bool add_scenery(LandSubject& subject, const Scatter* earlier, const Context& context);

}  // namespace tafoni::viewer
