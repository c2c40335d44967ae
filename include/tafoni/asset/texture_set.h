// PBR texture sets.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/image.h>

#include <memory>

namespace tafoni {

/// The maps of one material, all of one size.
struct TextureSet {
    /// The height map. Its samples are the pixels' centres, so it also places the other maps.
    Heightfield relief;
    Image color;      ///< Unlit. Alpha is 0 where there is no material.
    Image normal;     ///< Red east, green north, blue up.
    Image occlusion;  ///< Grey, linear: white where all of the sky is seen.
    Image roughness;  ///< Grey, linear.
    /// Whether each edge continues at the opposite one.
    bool wraps = false;
};

/// The tiling maps of one of the ground's materials.
struct GroundTexture {
    std::shared_ptr<const TextureSet> maps;
    double size = 1;  ///< The metres after which they repeat.
};

}  // namespace tafoni
