#pragma once

#include <tafoni.h>

#include "capi/store.h"

#include <glm/vec3.hpp>

struct tafoni_data {
    const char* kind;
    tafoni::capi::Store store;
    std::vector<tafoni_grid> grids;
    std::vector<tafoni_node> nodes;
    glm::dvec3 origin = {0, 0, 0};
    const tafoni_placements* placements = nullptr;
    std::vector<tafoni_column> columns;
    std::vector<tafoni_line> lines;
    std::vector<tafoni_fact> facts;
    std::vector<tafoni_parameter> parameters;
    const char* text = nullptr;
};
