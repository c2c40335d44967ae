// C API: the `tafoni_data` handle, in which calls return their results. It owns the C++ data, and the C
// structs that point into it. Members that a result does not use stay empty.
#pragma once

#include <tafoni.h>

#include "capi/store.h"

#include <glm/vec3.hpp>

struct tafoni_data {
    const char* kind;  ///< "grid", "scene", "placements", "table", "lines", "facts", "parameters" or "text".
    tafoni::capi::ViewStore store;   ///< Keeps alive all that the members below point to.
    std::vector<tafoni_grid> grids;  ///< Rasters.
    std::vector<tafoni_node> nodes;  ///< A scene's meshes, with their materials and transforms.
    glm::dvec3 origin = {0, 0, 0};   ///< The scene's origin in the world, in metres.
    const tafoni_placements* placements = nullptr;  ///< Instance transforms.
    std::vector<tafoni_column> columns;             ///< A table's columns.
    std::vector<tafoni_line> lines;                 ///< Polylines.
    std::vector<tafoni_fact> facts;                 ///< Named values, such as a volume.
    std::vector<tafoni_parameter> parameters;       ///< Descriptions of a recipe's parameters.
    const char* text = nullptr;
};
