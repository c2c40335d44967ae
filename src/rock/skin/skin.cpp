#include "rock/skin/skin.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "rock/skin/chipping.h"

namespace tafoni::rock {
namespace {

/// The width of the blend at an edge, with no erosion and with full.
constexpr Range edge_roundings = {0.004, 0.42};
/// Heavy erosion also blends the body this fraction of the way to a sphere of about its remaining size.
constexpr double max_tumbling = 0.3;
constexpr float tumbled_inverse_radius = 1.4F;
/// Relief moves a point along its ray. Where the ray meets the surface at a smaller sine than this, as on a
/// slab, relief is made shallower, or it would lean outwards in spikes.
constexpr float min_ray_sine = 0.6F;
/// Relief may move a point at most this fraction of the way to the centre.
constexpr float max_relief_depth = 0.55F;

Bedding bedding_of(const RockShape& shape, const RockRelief& relief, const glm::dvec3& stretch,
                   RandomStream& rng) {
    const bool stands = shape.pose == RockPose::standing;
    // A slab has split along its bedding, so the flatter the rock, the smaller the dip (the bedding's tilt).
    const double dip = 0.22 * stretch.z / stretch.x;
    return {rng.tilted(stands ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1), dip), elongation_of(relief)};
}

/// The relief of a fresh break. It is rougher, has no cracks, and has faint beds. Sparse pits are gas bubbles
/// inside the stone and stay, but dense ones come from weathering and are removed.
RockRelief unweathered(RockRelief relief) {
    relief.facets = 0.5 + relief.facets / 2;
    relief.roughness = std::max(relief.roughness, 0.3);
    relief.strata /= 6;
    relief.cracks = 0;
    if (relief.pits > 0.5) relief.pits = 0;
    return relief;
}

}  // namespace

Skin::Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random)
    : Skin(skeleton, shape, relief, random, RandomStream(random)) {}

Skin::Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random,
           RandomStream rng)
    : stretch_(skeleton.stretch()),
      bedding_(bedding_of(shape, relief, stretch_, rng)),
      rounding_(static_cast<float>(
          math::mix(edge_roundings.low, edge_roundings.high, shape.erosion * shape.erosion))),
      tumbling_(static_cast<float>(max_tumbling * math::smoothstep(0.55, 1.0, shape.erosion))),
      raggedness_(rng, 0.45, 6, 0.55),
      relief_(relief, bedding_, RandomStream(random.fork("relief"))),
      fresh_relief_(unweathered(relief), bedding_, RandomStream(random.fork("relief"))) {
    if (shape.skin == RockSkin::classic) {
        shrink_wrap_.emplace(skeleton, shape);
    } else {
        cuts_ = chip(skeleton, shape, relief, random.fork("chip"));
    }
    if (relief.lobes > 0) lobes_.emplace(relief.lobes, stretch_, RandomStream(random.fork("lobes")));
    if (relief.craters > 0) {
        Vec3Batch rays;
        for (int i = 0; i < rays.count; ++i) rays.set(i, rng.direction());
        craters_ = {relief.craters, sample_base_shape(rays, 1).points, RandomStream(random.fork("craters"))};
    }
}

SkinSamples Skin::sample_base_shape(const Vec3Batch& rays, float spacing) const {
    SkinSamples samples = {.spacing = spacing};
    samples.points.count = rays.count;
    simd_for(rays.count, [&](int i) { samples.points.set(i, rays[i] * stretch_); });
    RadialSurface surface = shrink_wrap_ ? shrink_wrap_->sample(rays) : uncut_sphere();
    // Subtract the cuts, blend towards a sphere, and add any lobes.
    carve(rays, raggedness_.at(samples.points, spacing), cuts_, rounding_, surface);
    simd_for(rays.count, [&](int i) {
        surface.inverse_radius[i] = math::mix(surface.inverse_radius[i], tumbled_inverse_radius, tumbling_);
    });
    if (lobes_) lobes_->apply(rays, surface.inverse_radius);
    simd_for(rays.count,
             [&](int i) { samples.points.set(i, samples.points[i] * (1 / surface.inverse_radius[i])); });
    samples.age = surface.age;
    samples.sky_occlusion = surface.sky_occlusion;
    return samples;
}

SkinSamples Skin::sample(const Vec3Batch& rays, float spacing) const {
    SkinSamples samples = sample_base_shape(rays, spacing);
    // Use the normals of the stretched sphere. They are continuous, so the displaced surface is too.
    Vec3Batch normals;
    simd_for(rays.count, [&](int i) { normals.set(i, math::normalize(rays[i] / stretch_)); });
    relief_.apply(normals, samples);
    craters_.apply(samples);
    simd_for(rays.count, [&](int i) {
        // The fraction of its distance by which a point moves along its ray, to rise `height` along its
        // normal.
        const float displacement =
            samples.height[i] / math::max(math::dot(samples.points[i], normals[i]),
                                          min_ray_sine * math::length(samples.points[i]));
        samples.points.set(i, samples.points[i] * (1 + math::max(displacement, -max_relief_depth)));
    });
    return samples;
}

SkinSamples Skin::sample_fresh_break(const Vec3Batch& points, float spacing) const {
    SkinSamples samples = {points, spacing};
    Vec3Batch normals{};
    normals.y.fill(1);
    fresh_relief_.apply(normals, samples);
    samples.points.y = samples.height;
    return samples;
}

}  // namespace tafoni::rock
