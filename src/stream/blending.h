// How the corners of one level's nodes move in a frame.
#pragma once

#include "stream/eye.h"
#include "stream/node.h"

namespace tafoni::stream {

struct Blended {
    bool changed = false;
    /// A corner is not yet where it needs to be, or a tile is wished for.
    bool is_busy = false;
    /// A corner may not rise yet.
    bool is_held_back = false;
};

/// Moves each corner towards the weight that the nodes around it need, or `thrift` times that, as far as the
/// rules and the view's `jump` allow. Asks the store for finer tiles, and tells each parent what its children
/// need.
Blended blend(std::span<Node* const> nodes, const Eye& eye, double thrift, TileStore& store);

}  // namespace tafoni::stream
