// Visits the input files among a recipe's parameters, each with its own type. An `Input` is a parameter that
// holds a file's path, its reading options and its decoded value.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>

#include "core/parameter_tools.h"

#include <stdexcept>

namespace tafoni {

/// Calls `visit(parameter path, Input&)` for each input.
template <class Visit>
void for_each_input(Parameters& parameters, const Visit& visit) {
    for (const std::string& path : input_paths(parameters)) {
        // `find` returns null unless the parameter has the type asked for.
        const auto visited = [&](auto* input) {
            if (input) visit(path, *input);
            return input != nullptr;
        };
        const bool known =
            visited(parameters.find<ElevationInput>(path)) || visited(parameters.find<WorldMapInput>(path)) ||
            visited(parameters.find<FigureInput>(path)) || visited(parameters.find<MeshInput>(path)) ||
            visited(parameters.find<OpenMeshInput>(path)) || visited(parameters.find<PathInput>(path)) ||
            visited(parameters.find<ImageInput>(path));
        if (!known) throw std::logic_error("The input " + path + " is of a type that has no reader.");
    }
}

}  // namespace tafoni
