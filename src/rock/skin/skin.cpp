#include "rock/skin/skin.h"

#include "core/math.h"
#include "rock/skin/chipping.h"

#include <glm/geometric.hpp>

namespace tafoni::rock {
namespace {

/// The width of the blend at an edge, with no erosion and with full.
constexpr Range roundings = {0.004, 0.42};
/// Heavy erosion also draws the body this share of the way towards a ball, of about the size that is left of
/// it.
constexpr double most_tumbling = 0.3;
constexpr float worn_nearness = 1.4F;
/// Relief moves a point along its ray. Where that meets the surface at a smaller sine than this, as on a
/// slab, relief is made shallower, or it would lean outwards in spikes.
constexpr float least_slant = 0.6F;
/// Relief may take no more than this share of the way to the centre.
constexpr float deepest_relief = 0.55F;

Bedding bedding_of(const RockShape& shape, const RockRelief& relief, const glm::dvec3& stretch, Dice& dice) {
    const bool stands = shape.pose == RockPose::standing;
    // A slab has split along its bedding.
    const double dip = 0.22 * stretch.z / stretch.x;
    return {dice.tilted(stands ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1), dip), elongation_of(relief)};
}

/// Weather has not yet picked out beds, cracks or a honeycomb, and water has not smoothed it.
RockRelief fresh(RockRelief relief) {
    relief.facets = 0.5 + relief.facets / 2;
    relief.roughness = std::max(relief.roughness, 0.3);
    relief.strata /= 6;
    relief.cracks = 0;
    if (relief.pits > 0.5) relief.pits = 0;
    return relief;
}

}  // namespace

Skin::Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random)
    : Skin(skeleton, shape, relief, random, Dice(random)) {}

Skin::Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random,
           Dice dice)
    : stretch_(skeleton.stretch()),
      bedding_(bedding_of(shape, relief, stretch_, dice)),
      rounding_(static_cast<float>(math::mix(roundings.low, roundings.high, shape.erosion * shape.erosion))),
      tumbling_(static_cast<float>(most_tumbling * math::smoothstep(0.55, 1.0, shape.erosion))),
      raggedness_(dice, 0.45, 6, 0.55),
      relief_(relief, bedding_, Dice(random.fork("relief"))),
      fresh_relief_(fresh(relief), bedding_, Dice(random.fork("relief"))) {
    if (shape.skin == RockSkin::classic) {
        shrink_wrap_.emplace(skeleton, shape);
    } else {
        cuts_ = chip(skeleton, shape, relief, random.fork("chip"));
    }
    if (relief.lobes > 0) lobes_.emplace(relief.lobes, stretch_, Dice(random.fork("lobes")));
    if (relief.craters > 0) {
        Vectors rays;
        for (int i = 0; i < batch_size; ++i) rays.set(i, dice.direction());
        craters_ = {relief.craters, body_along(rays, 1).points, Dice(random.fork("craters"))};
    }
}

Samples Skin::body_along(const Vectors& rays, float spacing) const {
    Samples samples = {.spacing = spacing};
    for (int i = 0; i < batch_size; ++i) samples.points.set(i, rays[i] * stretch_);
    Carving carving = shrink_wrap_ ? shrink_wrap_->along(rays) : uncut();
    carve(rays, raggedness_.at(samples.points, spacing), cuts_, rounding_, carving);
    for (float& nearness : carving.nearness) nearness = math::mix(nearness, worn_nearness, tumbling_);
    if (lobes_) lobes_->apply(rays, carving.nearness);
    for (int i = 0; i < batch_size; ++i) samples.points.set(i, samples.points[i] * (1 / carving.nearness[i]));
    samples.age = carving.age;
    samples.shelter = carving.shelter;
    return samples;
}

Samples Skin::along(const Vectors& rays, float spacing) const {
    Samples samples = body_along(rays, spacing);
    // Those of the stretched ball. They have no jumps, so neither has the surface.
    Vectors normals;
    for (int i = 0; i < batch_size; ++i) normals.set(i, glm::normalize(rays[i] / stretch_));
    relief_.apply(normals, samples);
    craters_.apply(samples);
    for (int i = 0; i < batch_size; ++i) {
        const float share = samples.height[i] / std::max(glm::dot(samples.points[i], normals[i]),
                                                         least_slant * glm::length(samples.points[i]));
        samples.points.set(i, samples.points[i] * (1 + std::max(share, -deepest_relief)));
    }
    return samples;
}

Samples Skin::broken_at(const Vectors& points, float spacing) const {
    Samples samples = {points, spacing};
    Vectors normals{};
    normals.y.fill(1);
    fresh_relief_.apply(normals, samples);
    samples.points.y = samples.height;
    return samples;
}

}  // namespace tafoni::rock
