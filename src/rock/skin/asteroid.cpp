#include "rock/skin/asteroid.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "rock/skin/solid_noise.h"

#include <cassert>

namespace tafoni::rock {
namespace {

using math::smoothstep;

/// The width of the smooth union between two lobes, and the height of a full ridge.
constexpr float neck_blend = 0.1F;
constexpr float ridge_height = 0.2F;
/// The approximate half extents of the union of the lobes. Rays are scaled by these so that lobes add a waist
/// without lengthening the body, which has its proportions already.
constexpr glm::vec3 lobed_extents = {1.1F, 0.72F, 0.72F};

constexpr double max_crater_radius = 0.72;

}  // namespace

Lobes::Lobes(double amount, const glm::dvec3& stretch, RandomStream rng) {
    const double elongation = smoothstep(1.1, 1.5, stretch.x / stretch.y);
    lobe_strength_ = static_cast<float>(amount * elongation);
    ridge_strength_ = static_cast<float>(amount * (1 - elongation));
    // Two large lobes lie near +X and -X, and a small one anywhere. Each contains the origin.
    const std::array<glm::dvec3, 3> sides = {{{1, 0, 0}, {-1, 0, 0}, rng.direction()}};
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        const double radius = i < 2 ? rng.between(0.52, 0.76) : rng.between(0.35, 0.45);
        const glm::dvec3 heading = rng.tilted(sides[i], 0.35);
        balls_[i] = {heading * radius * 0.74, static_cast<float>(radius)};
    }
}

void Lobes::apply(const Vec3Batch& rays, FloatBatch& inverse_radius) const {
    simd_for(rays.count, [&](int i) {
        const glm::vec3 scaled_ray = rays[i] * lobed_extents;
        const glm::vec3 ray = math::normalize(scaled_ray);
        // The distance at which the ray leaves the smooth union of the balls.
        float radius = 0;
        for (const auto& [centre, ball_radius] : balls_) {
            const float along = math::dot(centre, ray);
            const float exit =
                along + std::sqrt(ball_radius * ball_radius - math::dot(centre, centre) + along * along);
            const float overlap = math::max(neck_blend - std::abs(exit - radius), 0.0F);
            radius = math::max(radius, exit) + overlap * overlap / (4 * neck_blend);
        }
        // `crest` is near 1 on the equator, and falls to 0 at the poles.
        const float crest = 1 - std::sqrt(rays.z[i] * rays.z[i] + 0.006F);
        // Scale the surface's radius by one factor for the lobes and another for the ridge.
        inverse_radius[i] /= math::mix(1.0F, radius / math::length(scaled_ray), lobe_strength_) *
                             (1 + ridge_strength_ * ridge_height * (crest * crest * crest - 0.3F));
    });
}

CraterSet::CraterSet(double density, const Vec3Batch& centres, RandomStream rng) {
    assert(density > 0 && density <= 1);
    // radius = max_crater_radius / sqrt(rank), where the ranks start at `first_rank` and are 1 / density
    // apart.
    const double first_rank = rng.between(0.7, 3) + 3 * (1 - density);
    for (int i = 0; i < static_cast<int>(density * batch_size); ++i) {
        const double radius = max_crater_radius / std::sqrt(first_rank + i / density);
        const double freshness = rng.uniform();
        craters_.push_back({centres[i], static_cast<float>(radius), static_cast<float>(freshness)});
    }
}

void CraterSet::apply(SkinSamples& samples) const {
    if (craters_.empty()) return;
    glm::vec3 low = samples.points[0];
    glm::vec3 high = low;
    for (int i = 1; i < samples.points.count; ++i) {
        low = glm::min(low, samples.points[i]);
        high = glm::max(high, samples.points[i]);
    }
    for (const ImpactCrater& crater : craters_) {
        const glm::vec3 gap = crater.centre - glm::clamp(crater.centre, low, high);
        // The margin covers rounding, since `add_crater` measures each sample for itself.
        const float reach = 1.001F * ImpactCrater::ejecta_radius * crater.radius;
        if (math::dot(gap, gap) > reach * reach) continue;
        const float strength = detail_fade(crater.radius, samples.spacing);
        // Craters are sorted by size, so all the rest are also too small for these samples.
        if (strength == 0) break;
        add_crater(crater, strength, samples);
    }
}

}  // namespace tafoni::rock
