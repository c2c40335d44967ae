// The rivers of a window (a regular grid of samples), as lines, splines and a mesh.
#pragma once

#include <tafoni/terrain/layers.h>

#include "relief/land_grid.h"
#include "terrain/height_source.h"

#include <span>
#include <vector>

namespace tafoni::terrain {

struct RiverPoint {
    glm::dvec3 position;                ///< On the water's surface.
    float area;                         ///< The drainage area, in square metres.
    float width;                        ///< Metres.
    int landmark = 0;                   ///< The number of the landmark that made it, or 0.
    relief::Water joins = relief::dry;  ///< The other water that a landmark's stream lies in or beside.
    bool has_bed = true;                ///< As in `RiverSegment`, of the segment that ends here.
};

/// A stretch between sources, lakes and confluences, which runs downstream. It has at least two points.
using Reach = std::vector<RiverPoint>;

/// Adds each run of the line's segments for which `is_kept(from, to)`.
template <class IsKept>
void add_kept_runs(const Reach& line, const IsKept& is_kept, std::vector<Reach>& runs) {
    bool is_open = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const bool continues = std::exchange(is_open, is_kept(line[i - 1], line[i]));
        if (is_open && !continues) runs.push_back({line[i - 1]});
        if (is_open) runs.back().push_back(line[i]);
    }
}

/// The nodes that lie within the window, of a grid with this `spacing` and a node at the world's origin.
Region nodes_within(const Window& window, double spacing);

/// Joins segments into reaches, which break at sources and confluences.
std::vector<Reach> joined_reaches(std::vector<RiverSegment> segments);

/// Which rivers a window has: those whose centre line is in it, as lines that never rise, or all whose water
/// is, as lines on that water.
enum class RiverSelection { centre_lines, water };

std::vector<Reach> river_reaches(const Terrain& terrain, const Window& window, RiverSelection selection,
                                 const Context& context);

/// The middle lines of the window's roads and ridges, as reaches that drain no area.
std::vector<Reach> dry_lines(const Terrain& terrain, const Window& window);

/// The few points that keep each reach's course and fall, as the columns spline, x, y, z, width, depth and
/// landmark.
Table river_splines(const Window& window, std::span<const Reach> reaches);

/// One node, of a ribbon along each stretch that has a bed in the window, relative to the window's origin. U
/// runs across a river, and V down it, in widths.
Scene river_scene(const Window& window, std::span<const Reach> reaches);

}  // namespace tafoni::terrain
