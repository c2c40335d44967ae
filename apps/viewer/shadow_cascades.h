// Cascaded shadow maps for the key light, and a blurred map from above of what hides the sky.
#pragma once

#include "viewer/gl_models.h"
#include "viewer/sky.h"

#include <functional>
#include <optional>

namespace tafoni::viewer {

/// Nested squares that face the light. Lengths are in metres.
struct CascadeLayout {
    double first_radius = 1;
    double growth = 5;  ///< A cascade's radius over that of the one before.
    int count = 0;
    int pixels = 1;
    double sky_map_radius = 0;  ///< 0 for none.
};

/// One map, as what casts shadows into it needs to know it.
struct ShadowView {
    glm::dmat4 to_clip;  ///< From positions relative to the eye.
    double radius;
    double texel;  ///< In metres.
    bool is_sky_map;

    /// Whether a sphere, relative to the eye, can shade anything in the map.
    [[nodiscard]] bool is_shaded_by(const glm::dvec3& centre, double sphere_radius) const;
};

class ShadowCascades {
public:
    /// Calls `draw_casters` for each map, with that map bound as the framebuffer.
    void render(const SkyEnvironment& environment, const CascadeLayout& layout,
                const std::function<void(const ShadowView&)>& draw_casters);
    /// Sets the uniforms of outdoor_lighting.glsl, in a program that is in use.
    void bind(gl::Program& program) const;

private:
    static constexpr int max_cascades = 6;  ///< As in outdoor_lighting.glsl.

    CascadeLayout layout_;
    std::optional<gl::ShadowMaps> maps_;
    std::array<glm::mat4, max_cascades + 1> matrices_ = {};
};

}  // namespace tafoni::viewer
