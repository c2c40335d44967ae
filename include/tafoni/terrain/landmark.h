// Landmarks: what a designer puts into a terrain or a planet. docs/landmarks.md describes them.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/core/params.h>

#include <optional>
#include <string>
#include <vector>

namespace tafoni {

/// How far a window or a landmark may lie from the world's origin, in metres along X or Z.
inline constexpr double farthest_origin = 1e13;

enum class LandmarkKind {
    pad,    ///< Exact ground, as under a building: flat, or a patch of given heights.
    road,   ///< It finds its own way between its points.
    river,  ///< It follows its points, which run downstream.
    lake,
    raise,  ///< An eroded hill or ridge, or with a negative height a hollow or a trough.
    volcano,
};

/// Lengths are in metres. Places are X and Z, or on a planet degrees north and east.
struct Landmark {
    glm::dvec2 at = {0, 0};       ///< The centre, if there are no `points`.
    Extent<double> size = {100};  ///< The sides or the diameters, or a ridge's breadth. A patch has its own.
    double angle = 0;             ///< Degrees clockwise, seen from above.
    /// Of a pad or a lake's water (by default from the ground), of a hill above the ground (by default a
    /// fifth of its size), or an offset to a patch's heights (by default 0).
    std::optional<double> height;
    /// The farthest beyond its own edge that it changes the ground. By default 50 for a pad, and what the
    /// other kinds need.
    std::optional<double> margin;
    ElevationInput patch;  ///< If given, its heights replace a pad's.
    bool bare = true;      ///< Clears a pad of plants and snow.

    LandmarkKind kind = LandmarkKind::pad;
    std::vector<glm::dvec2>
        points;           ///< The line of a road, a river or a ridge, or a pad's or a lake's outline.
    PathInput path;       ///< The same, from a file.
    double width = 6;     ///< Of a road or a river.
    double grade = 0.12;  ///< A road's steepest rise over run.
    /// A pad's margin is a cut or a fill, and streams go round it. Otherwise it is a smooth blend.
    bool natural = true;

    static const Schema& schema();
};

/// How a landmark came out.
struct LandmarkReport {
    int index = 0;  ///< In the list, from 0.
    LandmarkKind kind = LandmarkKind::pad;
    double margin = 0;
    std::optional<double> height;  ///< Of a pad, or of a lake's water.
    std::optional<double> length;  ///< Of a line.
    std::vector<std::string> warnings;
};

}  // namespace tafoni
