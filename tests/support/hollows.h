#pragma once

#include <tafoni/asset/grid.h>

#include <functional>

namespace tafoni::test {

/// The level that water would stand at on each node, if it can leave only by the edge and by the nodes that
/// `is_outlet`. A plain priority-flood, which shares nothing with the library's. `neighbours` is 8 or 6.
Grid<float> flood_levels(GridView<const float> surface,
                         const std::function<bool(int column, int row)>& is_outlet, int neighbours = 8);

}  // namespace tafoni::test
