#include "fill/darts/probes.h"

#include "core/vector_math.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

constexpr std::size_t max_probes = 32;
constexpr int probe_scale_steps = 4;
/// The weight of a probe's radius, relative to its distance from the probes already chosen.
constexpr double probe_radius_weight = 1.3;

/// The radius of a ball at `offset` from the inscribed ball's centre that is inside the shape at every scale
/// of a batch. It is not positive if there is no such ball.
double radius_inside_at_all_scales(const Prototype& prototype, const glm::dvec3& offset) {
    constexpr double step = (max_batch_scale_ratio - 1) / probe_scale_steps;
    double radius = 1;
    for (int i = 0; i < probe_scale_steps && radius > 0; ++i) {
        const double scale = 1 + (i + 0.5) * step;
        radius =
            std::min(radius, -scale * prototype.sdf->distance(prototype.inscribed.centre + offset / scale));
    }
    // Shrink the ball by the farthest that the nearby surface can move within half a step of scale.
    return radius - step / 2 * (math::length(offset) + radius);
}

/// The largest valid probe at each point of a grid over the shape.
std::vector<Ball> probe_candidates(const Prototype& prototype, int dimensions) {
    std::vector<Ball> candidates;
    for (const glm::dvec3& point : unit_grid_points(dimensions, dimensions == 3 ? 10 : 32)) {
        if (!prototype.sdf->overlaps_ball(point, 0)) continue;
        const glm::dvec3 offset = point - prototype.inscribed.centre;
        if (const double radius = radius_inside_at_all_scales(prototype, offset); radius > 0)
            candidates.push_back({offset, radius});
    }
    return candidates;
}

}  // namespace

// Greedy farthest-point sampling, biased towards large balls.
std::vector<Ball> probes_of(const Prototype& prototype, int dimensions) {
    if (prototype.is_ball()) return {};
    const std::vector<Ball> candidates = probe_candidates(prototype, dimensions);
    // Starting from the inscribed ball, repeatedly add the candidate with the highest gain, where
    //
    //     gain = min over chosen balls of (distance between centres + weight * (radius - chosen radius)).
    std::vector<double> gains(candidates.size(), 1e300);
    std::vector<Ball> probes;
    Ball chosen = {{0, 0, 0}, prototype.inscribed.radius};
    while (probes.size() < std::min(max_probes, candidates.size())) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Ball& candidate = candidates[i];
            gains[i] = std::min(gains[i], math::distance(candidate.centre, chosen.centre) +
                                              probe_radius_weight * (candidate.radius - chosen.radius));
        }
        const auto best = std::ranges::max_element(gains);
        if (*best <= 0) break;
        chosen = probes.emplace_back(candidates[best - gains.begin()]);
    }
    return probes;
}

}  // namespace tafoni::fill
