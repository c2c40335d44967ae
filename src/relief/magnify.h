// Interpolates a field on an endless grid of nodes to a grid that is several levels finer.
#pragma once

#include "relief/node_field.h"
#include "relief/refine.h"

namespace tafoni::relief {

/// The field over `region`, whose nodes are 2^`octaves` times as close as those that `read(nodes)` gives.
template <class Read>
NodeField<float> magnified(Interpolation rule, const Read& read, int octaves, const Region& region) {
    if (octaves == 0) return read(region);
    NodeField<float> field(region);
    interpolate(rule, magnified(rule, read, octaves - 1, parent_region(region)).view(), region, field.view());
    return field;
}

}  // namespace tafoni::relief
