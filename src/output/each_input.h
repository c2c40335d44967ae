// Visits the input files among a recipe's parameters, each with its own type. An `Input` is a parameter that
// holds a file's path, its reading options and its decoded value.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/world_map.h>

#include <tafoni/core/parameters.h>

#include <stdexcept>

namespace tafoni {

/// Calls `visit` with the member as the one of `Types` that `id` names, and returns whether there is one.
template <class... Types, class Visit>
bool visit_as_one_of(const std::type_info& id, void* member, const Visit& visit) {
    return ((id == typeid(Types) && (visit(*static_cast<Types*>(member)), true)) || ...);
}

/// Calls `visit(parameter path, Input&)` for each input.
template <class Visit>
void for_each_input(Parameters& parameters, const Visit& visit) {
    parameters.visit([&](const std::string& path, const Parameter& parameter, void* member) {
        if (parameter.type->kind == Kind::input &&
            !visit_as_one_of<ElevationInput, WorldMapInput, FigureInput, MeshInput, OpenMeshInput, PathInput,
                             ImageInput>(*parameter.type->id, member,
                                         [&](auto& input) { visit(path, input); }))
            throw std::logic_error("The input " + path + " is of a type that has no reader.");
    });
}

}  // namespace tafoni
