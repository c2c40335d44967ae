// The sky over a landscape at any time of day: single scattering in the air, and ray-marched clouds. The
// viewer's atmosphere.glsl and cloud_march.glsl follow the same model, with constants of their own.
// Directions are unit vectors with Y up.
#pragma once

#include <tafoni/asset/shot.h>

namespace tafoni::render {

class SkyDome {
public:
    SkyDome(const Landscape& landscape, const glm::vec3& sun);

    /// The direction and the light of what casts the shadows: the sun, or at night the moon.
    [[nodiscard]] const glm::vec3& key_direction() const { return key_direction_; }
    [[nodiscard]] const glm::vec3& key_light() const { return key_light_; }

    /// The air's own radiance. Below the horizon it is the horizon's.
    [[nodiscard]] glm::vec3 clear_radiance(const glm::vec3& direction) const;
    /// With the clouds, marched in `steps`. `jitter` is from 0 to 1.
    [[nodiscard]] glm::vec3 radiance(const glm::vec3& direction, int steps, float jitter) const;
    /// What lights the ground from a direction: brighter and less blue than the clear sky, as clouds make it.
    [[nodiscard]] glm::vec3 ambient(const glm::vec3& direction) const;
    /// The share of the key light that the clouds let through to a point, relative to the camera.
    [[nodiscard]] float cloud_shadow_at(const glm::vec3& point) const;

private:
    /// Where a ray from the camera reaches a height above the datum, which is above the camera.
    [[nodiscard]] float distance_to_height(const glm::vec3& direction, double height) const;
    [[nodiscard]] glm::vec3 cloud_light(const glm::vec3& point, float depth, float towards_light) const;

    CloudLayer clouds_;
    glm::vec3 camera_;  ///< In the clouds' pattern.
    double radius_;
    glm::vec3 sun_;
    glm::vec3 key_direction_;
    glm::vec3 key_light_;
    glm::vec3 light_on_clouds_;
    glm::vec3 skylight_;  ///< The mean of `ambient`.
    /// By the cosine of the bearing from the sun's, and by the root of the sine of the elevation.
    Grid<glm::vec3> clear_sky_;
};

}  // namespace tafoni::render
