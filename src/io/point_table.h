// A table of a point a line, in columns that a header names or else in their order.
#pragma once

#include "io/intake.h"

#include <glm/vec3.hpp>

namespace tafoni::io {

struct PointTable {
    /// What the header calls the first two columns.
    enum class Axes {
        unnamed,
        world,    ///< x, and y or z or both
        map,      ///< Easting and northing, or x and y beside a height
        degrees,  ///< Longitude and latitude
    };

    Axes axes = Axes::unnamed;
    /// Whether the table has the second and the third column. What it lacks is 0.
    bool has_y = false;
    bool has_z = false;
    /// Whether the header calls the second column `up`.
    bool names_up = false;
    /// The columns x, y and z, or easting, northing and height.
    std::vector<glm::dvec3> points;
    std::vector<std::size_t> lines;
};

/// With no header, two fields are x and z, and three are x, y and z. Those of a grid may have more after
/// them, and may lack their z.
PointTable read_point_table(std::string_view text, bool is_grid, Intake& intake);

}  // namespace tafoni::io
