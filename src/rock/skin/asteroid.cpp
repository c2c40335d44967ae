#include "rock/skin/asteroid.h"

#include "core/math.h"
#include "geometry/meshes.h"
#include "rock/skin/fields.h"

#include <glm/geometric.hpp>

namespace tafoni::rock {
namespace {

using math::smoothstep;

/// How softly two lobes meet, and how high a full ridge stands.
constexpr float neck_blend = 0.1F;
constexpr float ridge_height = 0.2F;
/// About how far the lobes reach. They are scaled back by this, since the body has its proportions already.
constexpr glm::vec3 lobed_extents = {1.1F, 0.72F, 0.72F};

constexpr double largest_crater = 0.72;

}  // namespace

Lobes::Lobes(double amount, const glm::dvec3& stretch, Dice dice) {
    const double elongation = smoothstep(1.1, 1.5, stretch.x / stretch.y);
    waist_ = static_cast<float>(amount * elongation);
    ridge_ = static_cast<float>(amount * (1 - elongation));
    for (const glm::dvec3& side : {glm::dvec3(1, 0, 0), glm::dvec3(-1, 0, 0), dice.direction()}) {
        const double radius = balls_.size() < 2 ? dice.between(0.52, 0.76) : dice.between(0.35, 0.45);
        const glm::dvec3 heading = dice.tilted(side, 0.35);
        balls_.push_back({heading * radius * 0.74, static_cast<float>(radius)});
    }
}

void Lobes::apply(const Vectors& rays, Channel& nearness) const {
    for (int i = 0; i < batch_size; ++i) {
        const glm::vec3 reach = rays[i] * lobed_extents;
        const glm::vec3 ray = glm::normalize(reach);
        float radius = 0;
        for (const auto& [centre, size] : balls_) {
            const float along = glm::dot(centre, ray);
            const float exit = along + std::sqrt(size * size - glm::dot(centre, centre) + along * along);
            const float overlap = std::max(neck_blend - std::abs(exit - radius), 0.0F);
            radius = std::max(radius, exit) + overlap * overlap / (4 * neck_blend);
        }
        const float crest = 1 - std::sqrt(rays.z[i] * rays.z[i] + 0.006F);
        nearness[i] /= math::mix(1.0F, radius / glm::length(reach), waist_) *
                       (1 + ridge_ * ridge_height * (crest * crest * crest - 0.3F));
    }
}

Craters::Craters(double density, const Vectors& places, Dice dice) {
    const double first = dice.between(0.7, 3) + 3 * (1 - density);
    for (int i = 0; i < static_cast<int>(density * batch_size); ++i) {
        const double radius = largest_crater / std::sqrt(first + i / density);
        const double youth = dice.uniform();
        craters_.push_back({places[i], static_cast<float>(radius), static_cast<float>(youth)});
    }
}

void Craters::apply(Samples& samples) const {
    if (craters_.empty()) return;
    Box box;
    for (int i = 0; i < batch_size; ++i) box.add(samples.points[i]);
    for (const Crater& crater : craters_) {
        const float shown = visibility(crater.radius, samples.spacing);
        if (shown == 0) break;
        if (box.distance_to(crater.centre) <= Crater::reach * crater.radius)
            add_crater(crater, shown, samples);
    }
}

}  // namespace tafoni::rock
