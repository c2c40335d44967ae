// Parses a text table with one point per line. Columns are identified by a header, or else by their order.
#pragma once

#include "io/read_state.h"

#include <glm/vec3.hpp>

namespace tafoni::io {

struct PointTable {
    /// The kind of coordinates, according to the header.
    enum class Axes {
        unnamed,
        world,    ///< Tafoni's axes, with Y up: the header has x and z, or only x and y
        map,      ///< Easting and northing, or x and y beside a height
        degrees,  ///< Longitude and latitude
    };

    Axes axes = Axes::unnamed;
    /// Whether the table has the second and the third coordinate. Missing coordinates are 0.
    bool has_y = false;
    bool has_z = false;
    /// Whether the header calls the second coordinate "up", which confirms that it is the height.
    bool has_up_column = false;
    /// The columns x, y and z, or easting, northing and height.
    std::vector<glm::dvec3> points;
    /// The line number of each point, for messages.
    std::vector<std::size_t> lines;
};

/// Without a header, two fields are x and z, and three are x, y and z. `is_grid` says that the points are the
/// samples of an XYZ elevation grid: the first three fields are then used, and z may be empty.
PointTable read_point_table(std::string_view text, bool is_grid, ReadState& state);

}  // namespace tafoni::io
