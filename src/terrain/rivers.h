// The rivers of a window (a regular grid of samples), as lines, splines and a mesh.
#pragma once

#include <tafoni/terrain/layers.h>

#include <span>
#include <vector>

namespace tafoni::terrain {

struct RiverPoint {
    glm::dvec3 position;  ///< On the water's surface.
    float area;           ///< The drainage area, in square metres.
    float width;          ///< Metres.
};

/// A stretch between sources, lakes and confluences, which runs downstream. It has at least two points.
using Reach = std::vector<RiverPoint>;

/// Which rivers a window has: those whose centre line is in it, or all whose water is.
enum class RiverSelection { centre_lines, water };

std::vector<Reach> river_reaches(const Terrain& terrain, const Window& window, RiverSelection selection,
                                 const Context& context);

/// The few points that keep each reach's course and fall, as the columns river, x, y, z, width and depth.
Table river_splines(const Window& window, std::span<const Reach> reaches);

/// One node, of a ribbon along each of those splines that is wide enough to have a bed in the window,
/// relative to the window's origin. U runs across a river, and V down it, in widths.
Scene river_scene(const Window& window, std::span<const Reach> reaches);

}  // namespace tafoni::terrain
