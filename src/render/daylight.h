#pragma once

#include <tafoni/asset/shot.h>

#include "render/spot.h"

#include <glm/vec2.hpp>

namespace tafoni::render {

/// The light that comes back along a ray, on a clear afternoon or in space.
class Daylight {
public:
    /// The sun stands to the left of a camera that looks `ahead`.
    Daylight(const Tracer& tracer, const glm::vec3& ahead, const Shot& shot);

    /// `dice` lies in the unit square, and picks the points of sky and sun that are asked.
    [[nodiscard]] glm::vec3 radiance(const Ray& ray, const glm::vec2& dice) const;

private:
    /// Just clear of the hit, so that a ray from there does not meet the same triangle.
    [[nodiscard]] glm::vec3 point_over(const Ray& ray, const Hit& hit) const;
    /// What reaches a point from all but the sun, along directions that `scatter` picks.
    [[nodiscard]] glm::vec3 sky_light(const glm::vec3& origin, const Spot& spot,
                                      const glm::vec3& scatter) const;
    [[nodiscard]] glm::vec3 solid(const Ray& ray, const Hit& hit, const glm::vec2& dice) const;
    /// `beneath` is the albedo of what lies under it.
    [[nodiscard]] glm::vec3 clear(const Ray& ray, const Hit& hit, const glm::vec3& beneath) const;

    const Tracer& tracer_;
    glm::vec3 sun_;
    float haze_distance_;
    bool in_space_;
    float scene_size_;
};

}  // namespace tafoni::render
