// The lighting of ray-traced previews: sun shadows, sky occlusion, water and haze. Directions are in world
// space with Y up, and colours are linear RGB.
#pragma once

#include <tafoni/asset/shot.h>

#include "render/ground_detail.h"
#include "render/sky_dome.h"

#include <glm/vec2.hpp>

namespace tafoni::render {

/// Computes the radiance along a camera ray, on a clear afternoon, over a landscape at any time, or in space.
class DaylightIntegrator {
public:
    /// Unless `shot` has a sun, it is placed to the left of a camera that looks along `view_direction`. The
    /// shot must outlive the integrator.
    DaylightIntegrator(const RayTracer& tracer, const glm::vec3& view_direction, const Shot& shot,
                       const Context& context);

    /// `u` is a sample of the unit square, which picks the directions towards the sky and the sun's disc.
    [[nodiscard]] glm::vec3 radiance(const Ray& ray, const glm::vec2& u) const;

    /// Multiplies the sky that is seen, and not the light that it gives, as a graduated filter does.
    float sky_gain = 1;

private:
    /// `may_reflect` is false for a ray that water has reflected already.
    [[nodiscard]] glm::vec3 radiance(const Ray& ray, const glm::vec2& u, bool may_reflect) const;
    [[nodiscard]] glm::vec3 sky_radiance(const glm::vec3& direction, int cloud_steps, float jitter) const;
    /// The length that the ray offset and the reach of occlusion at a hit are fractions of.
    [[nodiscard]] float scale_at(const RayHit& hit) const;
    /// Shades a hit on a landscape's ground, or on the water that covers it.
    [[nodiscard]] glm::vec3 shade_ground(const Ray& ray, const RayHit& hit, const glm::vec2& u,
                                         bool may_reflect) const;
    /// The hit point, offset along the face normal so that a ray from there does not hit the same triangle.
    [[nodiscard]] glm::vec3 offset_hit_point(const Ray& ray, const RayHit& hit) const;
    /// The ambient light at a point. `sphere_sample` picks the directions of the occlusion rays.
    [[nodiscard]] glm::vec3 sky_light(const glm::vec3& origin, const ShadingPoint& surface,
                                      const glm::vec3& sphere_sample, float scale) const;
    [[nodiscard]] glm::vec3 shade_opaque(const Ray& ray, const RayHit& hit, const ShadingPoint& surface,
                                         const glm::vec2& u) const;
    /// Shades water or glass. `albedo_beneath` is the albedo of the surface under it.
    [[nodiscard]] glm::vec3 shade_transparent(const Ray& ray, const RayHit& hit,
                                              const glm::vec3& albedo_beneath) const;

    const RayTracer& tracer_;
    glm::vec3 sun_;        ///< The unit direction towards the sun, or at night the moon.
    float haze_distance_;  ///< The metres of air that hide half of what lies behind, or 0 for no haze.
    bool in_space_;
    float scene_size_;  ///< The diagonal of the scene's bounding box.
    glm::vec3 sunlight_;
    glm::vec3 bounce_light_;  ///< The radiance from a direction in which the sky is hidden.
    /// For a landscape only: its sky unless that is space, its detail, the scene's first node with the covers
    /// of the ground's, and the angle that a pixel spans.
    std::optional<SkyDome> dome_;
    std::optional<GroundDetail> ground_;
    const Node* first_node_ = nullptr;
    std::span<const Landscape::Cover> covers_;
    float pixel_angle_ = 0;
};

}  // namespace tafoni::render
