// Renders land (a planet, or endless terrain on a plane) from a streamed `Frame`. The passes are: shadow
// maps, the ground, stones and plants, the sky, the surface of water, clouds, and the exposure.
#pragma once

#include "viewer/cloud_renderer.h"
#include "viewer/piece_renderer.h"
#include "viewer/splat_materials.h"
#include "viewer/stone_renderer.h"

namespace tafoni::viewer {

class LandRenderer {
public:
    /// The metres to which a plane is drawn. The plane is curved like the Earth, so that its edge lies below
    /// the horizon.
    static constexpr double horizon = 200000;

    LandRenderer();

    /// The camera and its surroundings in one frame.
    struct FrameCamera {
        View view;
        /// The unit vector towards the sun.
        glm::dvec3 sun = {0, 1, 0};
        /// Metres above the ground.
        double clearance = 0;
        double time = 0;  ///< In seconds.
        Weather weather;
    };

    /// Uploads the models and the ground's textures. Call it before `draw`.
    void load(const LandSubject& subject);

    void draw(const RenderTarget& target, const Frame& frame, const FrameCamera& frame_camera,
              const Land& land, const DisplaySettings& display);

private:
    void cast_shadows(const SkyEnvironment& environment, const CascadeLayout& layout);
    void draw_ground(const SkyEnvironment& environment, const DisplaySettings& display);
    void draw_water(const RenderTarget& target, const SkyEnvironment& environment,
                    const RenderQuality& quality);

    gl::Program ground_program_;
    gl::Program shadow_program_;
    gl::Program water_program_;
    SkyRenderer sky_;
    CloudRenderer clouds_;
    ShadowCascades shadows_;
    SplatMaterials materials_;
    PieceRenderer pieces_;
    StoneRenderer stones_;
};

}  // namespace tafoni::viewer
