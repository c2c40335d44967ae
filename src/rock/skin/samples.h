// The per-point data that passes from a rock's skin (its procedural surface) to its mesh and its textures.
#pragma once

#include "rock/skin/batch.h"

namespace tafoni::rock {

/// A batch of points on a rock, with the attributes that drive its material. Lengths are in the stretched
/// body frame, where the rock is centred on the origin with its true proportions and a mean radius of about
/// 1.
struct SkinSamples {
    Vec3Batch points;
    /// The distance between neighbouring samples. Smaller features are left out.
    float spacing = 0;
    /// The outward displacement that small-scale relief and craters add.
    FloatBatch height{};
    /// 0 on a fresh face, and 1 on one long exposed.
    FloatBatch age{};
    /// From 0 to 1: how much of the sky is hidden.
    FloatBatch sky_occlusion{};
    /// From 0 to 1: how deep the point lies in a crack or a pit.
    FloatBatch crevice{};
    /// From -1 to 1: the softness of the sedimentary bed that the point lies in.
    FloatBatch bed{};
};

}  // namespace tafoni::rock
