#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>
#include <tafoni/core/parameters.h>

#include <stdexcept>

namespace tafoni {

/// Calls visit(its path, the `Input` itself) for each input among the parameters.
template <class Visit>
void for_each_input(Parameters& parameters, const Visit& visit) {
    for (const Entry& entry : parameters.entries()) {
        if (entry.parameter->type->kind != Kind::input) continue;
        const auto visited = [&](auto* input) {
            if (input) visit(entry.path, *input);
            return input != nullptr;
        };
        const bool known = visited(parameters.find<ElevationInput>(entry.path)) ||
                           visited(parameters.find<WorldMapInput>(entry.path)) ||
                           visited(parameters.find<FigureInput>(entry.path)) ||
                           visited(parameters.find<MeshInput>(entry.path)) ||
                           visited(parameters.find<OpenMeshInput>(entry.path)) ||
                           visited(parameters.find<PathInput>(entry.path)) ||
                           visited(parameters.find<ImageInput>(entry.path));
        if (!known) throw std::logic_error("The input " + entry.path + " is of a type that has no reader.");
    }
}

}  // namespace tafoni
