// Sorts a frame's plants and stones, which are too many for GDScript, by model and level of detail.
#pragma once

#include "godot/data.h"

#include <glm/vec3.hpp>

namespace tafoni::godot {

struct StoneView {
    glm::dvec3 eye;
    /// For each level of each model, finest first: it serves out to this many radii from the eye.
    std::vector<std::vector<double>> reaches;
    std::vector<std::int64_t> removed;  ///< The ids to leave out.
};

/// An array for each model, with a MultiMesh's buffer for each of its levels. Positions are from the eye.
Variant stone_batches(const tafoni_placements& stones, StoneView view);

}  // namespace tafoni::godot
