#include "fill/darts/probes.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::fill {
namespace {

constexpr std::size_t most_probes = 32;
constexpr int scale_steps = 4;
/// How much a probe's size counts for, beside how far it reaches beyond the others.
constexpr double bulk_weight = 1.3;

double lasting_radius(const Prototype& prototype, const glm::dvec3& offset) {
    constexpr double step = (widest_spread - 1) / scale_steps;
    double radius = 1;
    for (int i = 0; i < scale_steps && radius > 0; ++i) {
        const double scale = 1 + (i + 0.5) * step;
        radius = std::min(radius, -scale * prototype.solid->distance(prototype.core.centre + offset / scale));
    }
    // Between the scales tried, the surface nearby moves no further than this.
    return radius - step / 2 * (glm::length(offset) + radius);
}

std::vector<Sphere> candidates_of(const Prototype& prototype, int dimensions) {
    std::vector<Sphere> candidates;
    for (const glm::dvec3& point : unit_lattice(dimensions, dimensions == 3 ? 10 : 32)) {
        if (!prototype.solid->meets(point, 0)) continue;
        const glm::dvec3 offset = point - prototype.core.centre;
        if (const double radius = lasting_radius(prototype, offset); radius > 0)
            candidates.push_back({offset, radius});
    }
    return candidates;
}

}  // namespace

std::vector<Sphere> probes_of(const Prototype& prototype, int dimensions) {
    if (prototype.is_round()) return {};
    const std::vector<Sphere> candidates = candidates_of(prototype, dimensions);
    std::vector<double> gains(candidates.size(), 1e300);
    std::vector<Sphere> probes;
    Sphere chosen = {{0, 0, 0}, prototype.core.radius};
    while (probes.size() < std::min(most_probes, candidates.size())) {
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Sphere& candidate = candidates[i];
            gains[i] = std::min(gains[i], glm::distance(candidate.centre, chosen.centre) +
                                              bulk_weight * (candidate.radius - chosen.radius));
        }
        const auto best = std::ranges::max_element(gains);
        if (*best <= 0) break;
        chosen = probes.emplace_back(candidates[best - gains.begin()]);
    }
    return probes;
}

}  // namespace tafoni::fill
