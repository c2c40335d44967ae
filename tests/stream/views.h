// Helpers shared by the streaming tests.
#pragma once

#include <tafoni/stream/streamer.h>

namespace tafoni::test {

/// A view with few pixels, which needs few tiles.
inline View small_view(const glm::dvec3& eye, const glm::dvec3& forward = {0, -0.3, -1}) {
    return {.eye = eye, .forward = forward, .width = 320, .height = 180};
}

inline int finest_level_of(const Frame& frame) {
    int level = -1;
    for (const Piece& piece : frame.pieces) level = std::max(level, piece.tile->key.level);
    return level;
}

}  // namespace tafoni::test
