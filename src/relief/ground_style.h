// The landforms below about 40 m: soil, gullies, crags and talus. This derives what each *level* of terrain
// refinement adds of them from the user's controls. Lengths are in *cells*, the level's node spacing.
#pragma once

#include "relief/landscape_params.h"

#include <glm/vec3.hpp>

#include <array>

namespace tafoni::relief {

struct Creases {
    /// From 0 to 1: how far creases stay sharp, where interpolation would round them.
    float sharpness = 0;
    /// A second difference in metres, at the level above. Gentler bends stay round, or soft ground would show
    /// facets along the grid.
    float min_bend_on_soil = 1;
    float min_bend_on_rock = 1;
};

struct SoilStyle {
    /// The depth in metres on level ground.
    float depth = 0;
    /// The slope above which no soil lies.
    float critical_slope = 0;
    /// How far the inherited depth moves towards the one that this level's slopes would hold, from 0 to 1.
    float relaxation = 0;
};

/// Furrows and ridges that are drawn as curved strokes, with a V as their cross-section.
struct StrokeStyle {
    /// The chance that a stroke passes through a node of the level above.
    float density = 0;
    /// That chance is reached on this slope. It falls to 0 at a third of it.
    float full_slope = 1;
    /// The slope of the deepest stroke's walls, as a fraction of the hillside's.
    float wall_slope = 0;
    /// The most that a stroke turns from the fall line, as a tangent.
    float bearing = 0;
    /// The fractions of the strokes that are ridges: on soil, and among crags.
    float ridges_on_soil = 0;
    float ridges_on_rock = 0;
};

struct CragStyle {
    /// From 0 to 1: how much of a bed's thickness its ledge may gather into a cliff.
    float relief = 0;
    /// The fraction of that which shapes the ground even under soil.
    float under_soil = 0;
    /// The normals of the bedding and of two sets of joints, with X and Z along the grid's axes. Their
    /// lengths are the number of planes in a cell.
    glm::vec3 bedding = {0, 0, 0};
    std::array<glm::vec3, 2> joints = {};
};

/// The chances that a cone of debris starts at a node of the level above.
struct ConeStyle {
    float scree_density = 0;  ///< On a cliff.
    float fan_density = 0;    ///< On a channel.
};

/// What one level adds to the ground.
struct GroundStyle {
    Random random = Random(0);
    float cell = 1;  ///< In metres.
    Creases creases;
    SoilStyle soil;
    StrokeStyle gullies;
    StrokeStyle hummocks;
    CragStyle crags;
    ConeStyle cones;
    /// The usual width of a beach in metres, at the one level that makes them. Otherwise 0.
    float beach_width = 0;
};

/// The style of the level that has `depth` coarser levels, and `cell` metres between nodes.
GroundStyle ground_style(const LandscapeParams& params, int depth, double cell);

}  // namespace tafoni::relief
