// The area that a plant hides, estimated from its meshes alone.
#pragma once

#include "geometry/meshes.h"
#include "plant/card.h"

namespace tafoni::plant {

struct PlantMeshes {
    Mesh wood;
    Mesh foliage;
};

/// In square metres, within `bounds`: the mean from several sides.
double side_silhouette(const PlantMeshes& plant, const CardStyle& style, const Box& bounds);

}  // namespace tafoni::plant
