#pragma once

#include <tafoni/asset/heightfield.h>

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace tafoni {

struct Polyline {
    /// In the world, in metres. There are at least two.
    std::vector<glm::dvec3> points;
    /// One for each of its set's `attribute_names`.
    std::vector<double> attributes;
};

struct LineSet {
    std::vector<std::string> attribute_names;
    std::vector<Polyline> lines;
    std::shared_ptr<const MapFrame> map;
};

}  // namespace tafoni
