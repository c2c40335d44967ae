// Bakes a textured model, such as a rock, into a sprite of colour, height and roughness, so that the texture
// maps of a 2D space filling can show the model wherever its outline was placed.
#pragma once

#include <tafoni/asset/model.h>

#include "fill/paint/painter.h"

#include <optional>

namespace tafoni::fill {

/// An orthographic top view of the part of a model above Y = 0. The model must lie within 1 of the Y axis.
class ModelSprite {
public:
    /// `model` is one LOD: a mesh and its material.
    explicit ModelSprite(const Model::Level& model);

    /// A bilinear sample at an X and Z in the model's own space, each from -1 to 1. The height is in the same
    /// units. Returns nothing outside the model's silhouette.
    [[nodiscard]] std::optional<MapTexel> at(const glm::dvec2& local) const;

private:
    /// Heights are NaN outside the silhouette.
    Grid<MapTexel> texels_;
};

}  // namespace tafoni::fill
