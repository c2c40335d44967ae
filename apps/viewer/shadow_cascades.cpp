#include "viewer/shadow_cascades.h"

#include "core/vector_math.h"

#include <glm/ext/matrix_transform.hpp>

#include <cassert>

namespace tafoni::viewer {
namespace {

/// A map's depth over its width. Only the middle two thirds receive shadows.
constexpr double cascade_depth = 3;
/// A map's centre lies this fraction of its radius ahead of the eye.
constexpr double cascade_lead = 0.6;
constexpr double sky_map_share = 0.125;  ///< As in outdoor_lighting.glsl.

/// The map snaps to whole texels, so that shadows do not shimmer.
ShadowView shadow_view(const View& view, const glm::dvec3& to_light, double radius, double pixels) {
    const glm::dvec3 across = perpendicular_to(to_light, glm::dvec3(0, 1, 0));
    const glm::dmat3 light_axes = {across, glm::cross(across, to_light), -to_light};
    const double texel = 2 * radius / pixels;
    // The map's centre, and then the eye's offset from the snapped centre, along the light's axes.
    const glm::dvec3 centre = (view.eye + view.forward * (cascade_lead * radius)) * light_axes;
    const glm::dvec3 offset = view.eye * light_axes - glm::round(centre / texel) * texel;
    const glm::dmat4 scaling =
        glm::scale(glm::dmat4(1), 1.0 / glm::dvec3(radius, radius, cascade_depth * radius));
    return {glm::translate(scaling, offset) * glm::dmat4(glm::transpose(light_axes)), radius, texel, false};
}

/// The vertical, in steps. If it turned with every move, the sky's map could not snap to its texels.
glm::dvec3 rounded_vertical(const SkyEnvironment& environment) {
    constexpr double steps = 64;
    return glm::normalize(glm::round(environment.up() * steps));
}

}  // namespace

bool ShadowView::is_shaded_by(const glm::dvec3& centre, double sphere_radius) const {
    const glm::dvec4 clip = to_clip * glm::dvec4(centre, 1);
    return std::max({std::abs(clip.x), std::abs(clip.y), clip.z}) < 1 + sphere_radius / radius;
}

void ShadowCascades::render(const SkyEnvironment& environment, const CascadeLayout& layout,
                            const std::function<void(const ShadowView&)>& draw_casters) {
    assert(layout.count > 0 && layout.count <= max_cascades);
    if (!maps_ || layout.pixels != layout_.pixels || layout.count != layout_.count)
        maps_.emplace(layout.pixels, layout.count + 1);
    layout_ = layout;
    for (int i = 0; i < layout.count; ++i) {
        const ShadowView cascade =
            shadow_view(environment.view, environment.key_light(),
                        layout.first_radius * std::pow(layout.growth, i), layout.pixels);
        matrices_[i] = cascade.to_clip;
        maps_->begin(i);
        draw_casters(cascade);
    }
    if (layout.sky_map_radius == 0) return;
    ShadowView sky_map = shadow_view(environment.view, rounded_vertical(environment), layout.sky_map_radius,
                                     sky_map_share * layout.pixels);
    sky_map.is_sky_map = true;
    matrices_.back() = sky_map.to_clip;
    maps_->begin(layout.count, sky_map_share);
    draw_casters(sky_map);
}

void ShadowCascades::bind(gl::Program& program) const {
    assert(maps_);
    maps_->bind(program, shadow_unit);
    program.set("shadow_matrices", matrices_);
    program.set("cascade_count", layout_.count);
    program.set("has_sky_map", static_cast<int>(layout_.sky_map_radius > 0));
}

}  // namespace tafoni::viewer
