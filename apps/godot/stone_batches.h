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

/// An array of batches for each model. A batch has a "level", a MultiMesh's "buffer", and the "bounds" of its
/// lowest and highest corner. Positions are from the eye.
Variant stone_batches(const tafoni_placements& stones, StoneView view);

}  // namespace tafoni::godot
