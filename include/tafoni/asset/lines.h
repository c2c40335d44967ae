// Polylines with attributes, such as rivers.
#pragma once

#include <tafoni/asset/heightfield.h>

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace tafoni {

struct Polyline {
    /// World positions in metres. There are at least two.
    std::vector<glm::dvec3> points;
    /// A value for each of the `LineSet`'s `attribute_names`.
    std::vector<double> attributes;
};

struct LineSet {
    std::vector<std::string> attribute_names;
    std::vector<Polyline> lines;
    std::shared_ptr<const MapFrame> map;  ///< Ties the points to a map of the Earth. May be null.
};

}  // namespace tafoni
