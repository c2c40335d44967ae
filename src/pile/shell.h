// A pile's shell: its outside as one light mesh, for games.
#pragma once

#include "pile/envelope.h"

namespace tafoni::pile {

/// What sets the scale of a shell's detail, in metres.
struct PileMeasures {
    double volume;       ///< Of all rocks.
    double thickness;    ///< The region's least dimension.
    double rock_length;  ///< Of the largest stone.
};

/// A closed mesh of at most `triangles`, with normals, tangents, and UVs for maps `pixels` wide. Throws an
/// Error of kind `bad_value` if the pile's shape needs more triangles.
Mesh shell_mesh(std::span<const TracedRock> rocks, const AltitudeFunction& altitude, const PileMeasures& pile,
                int triangles, int pixels, const Context& context);

}  // namespace tafoni::pile
