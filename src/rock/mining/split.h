#pragma once

#include "rock/dice.h"
#include "rock/mining/quarry.h"

namespace tafoni::rock {

struct Break {
    /// Of unit length.
    glm::dvec3 normal;
    /// From the quarry's origin. The plane may move by `leeway`, to keep clear of vertices.
    double offset = 0;
    double leeway = 0;
    double unevenness = 0;
    /// The inner faces have no finer detail than this.
    double finest = 0;
    /// Where they take their UVs from, and the UVs that a metre should span.
    Rectangle uvs;
    double uvs_per_metre = 1;
    /// Refuses to make a flat or overturned triangle, which a mesh that crosses itself may have at every
    /// try.
    bool is_strict = true;
};

/// The closed solids that the break leaves of a piece. None, if it misses or cannot be made cleanly in
/// floats.
std::vector<Piece> split(Quarry& quarry, const Piece& piece, const Break& how, Dice& dice);

}  // namespace tafoni::rock
