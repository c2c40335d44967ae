#pragma once

#include "rock/skin/batch.h"

namespace tafoni::rock {

/// A batch of places on a rock, in the stretched body frame, and what has happened to each.
struct Samples {
    Vectors points;
    /// Between neighbouring samples. Smaller features are left out.
    float spacing = 0;
    /// What relief adds, outwards.
    Channel height{};
    /// 0 on a fresh face, and 1 on one long exposed.
    Channel age{};
    /// 0 to 1: how much of the sky is hidden.
    Channel shelter{};
    /// 0 to 1: how deep in a crack or a pit.
    Channel crevice{};
    /// -1 to 1, one value a bed.
    Channel bed{};
};

}  // namespace tafoni::rock
