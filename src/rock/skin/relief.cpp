#include "rock/skin/relief.h"

#include "core/math.h"

#include <glm/geometric.hpp>

namespace tafoni::rock {
namespace {

using math::smoothstep;

/// How far the borders of facets, cracks and pits wander from straight.
constexpr float warp_reach = 0.035F;

constexpr double widest_facet = 0.62;
constexpr double facet_shrinkage = 0.43;
constexpr int facet_sizes = 5;
/// At full strength, as shares of a facet's width: its tilt, and its step above its neighbours.
constexpr float facet_tilt = 0.13F;
constexpr float facet_step = 0.03F;

constexpr float lump_height = 0.024F;
constexpr float deepest_bed = 0.13F;
constexpr double crack_spacing = 1.15;
constexpr float crack_depth = 0.022F;

}  // namespace

Relief::Relief(const RockRelief& params, const Bedding& bedding, Dice dice)
    : params_(params),
      bedding_(bedding),
      warp_{Octaves(dice, 0.3, 5, 0.55), Octaves(dice, 0.3, 4, 0.55)},
      lumps_(dice, 0.5, 8, 0.62, bedding),
      patches_(dice, 0.9, 2, 0.5),
      cracks_(random_lattice(dice, crack_spacing, bedding)),
      pits_{random_lattice(dice, 2 * params.pit_size), random_lattice(dice, 0.8 * params.pit_size)} {
    double width = widest_facet;
    for (int i = 0; i < facet_sizes; ++i, width *= facet_shrinkage)
        facets_.push_back(random_lattice(dice, width, bedding));
    // Many thin beds, and a few thick ones.
    const double thickest = 0.42 / std::sqrt(bedding.elongation);
    for (double top = -8; top < 8;) {
        const double draw = dice.uniform();
        top += thickest * (0.08 + draw * draw * draw);
        beds_.push_back({static_cast<float>(top), static_cast<float>(dice.uniform() * (1 - 0.7 * draw))});
    }
}

void Relief::apply(const Vectors& normals, Samples& samples) const {
    const Channel across = warp_[0].at(samples.points, samples.spacing);
    const Channel along = warp_[1].at(samples.points, samples.spacing);
    const Channel lumps = lumps_.at(samples.points, samples.spacing);
    const Channel patches = patches_.at(samples.points, samples.spacing);
    const float lumpiness = static_cast<float>(params_.roughness) * lump_height;
    Vectors warped;
    for (int i = 0; i < batch_size; ++i) {
        warped.set(i, samples.points[i] +
                          warp_reach * glm::vec3(across[i], along[i], 0.4F * (across[i] - along[i])));
        samples.height[i] += lumpiness * lumps[i];
    }
    if (params_.facets > 0) add_facets(warped, samples);
    Channel wander;
    for (int i = 0; i < batch_size; ++i)
        wander[i] = 0.035F * patches[i] + 0.006F * across[i] + 0.25F * samples.height[i];
    add_strata(normals, wander, samples);
    if (params_.cracks > 0) add_cracks(warped, patches, samples);
    if (params_.pits > 0) add_pits(warped, patches, samples);
}

void Relief::add_facets(const Vectors& points, Samples& samples) const {
    const auto strength = static_cast<float>(params_.facets);
    double width = widest_facet;
    for (const Lattice& lattice : facets_) {
        const float scale = strength * static_cast<float>(width) * visibility(width / 2, samples.spacing);
        if (scale == 0) break;
        const Cells cells = cells_at(points, lattice, width > 20 * samples.spacing ? 4 : 3);
        for (int i = 0; i < batch_size; ++i) {
            const float rise = facet_tilt * cells.slope[i] + facet_step * cells.tone[i];
            samples.height[i] += scale * rise;
            samples.age[i] += 2.5F * strength * rise;
            samples.shelter[i] += strength * std::max(-rise, 0.0F) * cells.border[i] * 2;
        }
        width *= facet_shrinkage;
    }
}

void Relief::add_strata(const Vectors& normals, const Channel& wander, Samples& samples) const {
    const glm::vec3 up = bedding_.normal;
    const auto strength = static_cast<float>(params_.strata);
    const float blur = std::max(0.008F, 0.6F * samples.spacing);
    auto bed = beds_.begin() + std::ssize(beds_) / 2;
    for (int i = 0; i < batch_size; ++i) {
        const float level = glm::dot(samples.points[i], up) + wander[i];
        // Neighbours are mostly in the same bed.
        while (level >= bed->top && bed + 2 != beds_.end()) ++bed;
        while (level < bed[-1].top && bed - 1 != beds_.begin()) --bed;
        const float from_floor = level - bed[-1].top;
        const float from_roof = bed->top - level;
        const float inside =
            smoothstep(0.0F, std::min(blur, (from_floor + from_roof) / 2), std::min(from_floor, from_roof));
        const float softness =
            math::mix(bed[from_floor < from_roof ? -1 : 1].softness, bed->softness, 0.5F + 0.5F * inside);
        samples.bed[i] = 2.6F * softness - 1;

        const float level_face = glm::dot(normals[i], up);
        const float exposure = strength * (1 - smoothstep(0.55F, 1.0F, level_face * level_face));
        const float parting = 1 - smoothstep(0.0F, 3 * blur, std::min(from_floor, from_roof));
        samples.height[i] -= exposure * deepest_bed * (softness - 0.3F + 0.1F * parting);
        samples.shelter[i] += exposure * (0.45F * softness * softness + 0.2F * parting);
    }
}

void Relief::add_cracks(const Vectors& points, const Channel& patches, Samples& samples) const {
    const Cells cells = cells_at(points, cracks_, 0);
    const float threshold = 0.75F - 1.3F * static_cast<float>(params_.cracks);
    for (int i = 0; i < batch_size; ++i) {
        const float opening = smoothstep(threshold, threshold + 0.7F, patches[i]);
        const float away = 1 - cells.border[i];
        const float width = 0.035F * opening + 2.5F * samples.spacing;
        const float slit = opening * smoothstep(width, 0.0F, away) * std::min(0.07F / width, 1.0F);
        const float lip = opening * smoothstep(0.3F, 0.0F, away);
        samples.height[i] -= crack_depth * (slit + 0.6F * lip * lip);
        samples.crevice[i] += slit;
        samples.shelter[i] += 0.15F * lip * lip;
    }
}

void Relief::add_pits(const Vectors& points, const Channel& patches, Samples& samples) const {
    const auto amount = static_cast<float>(params_.pits);
    auto width = static_cast<float>(2 * params_.pit_size);
    Channel pitted{};
    for (const Lattice& lattice : pits_) {
        const float shown = visibility(width / 2, samples.spacing);
        if (shown == 0) break;
        const Cells cells = cells_at(points, lattice, 3);
        for (int i = 0; i < batch_size; ++i) {
            // Large pits press against each other, and leave thin walls.
            const float radius =
                std::clamp(amount * (0.95F + 1.1F * patches[i]) + 0.15F * cells.tone[i], 0.01F, 0.95F);
            const float room = std::max(1 - cells.distance[i] * cells.distance[i] / (radius * radius), 0.0F);
            const float depth = room * (2 - room) * std::sqrt(smoothstep(0.92F, 0.1F, cells.border[i])) *
                                shown * (1 - pitted[i]);
            samples.height[i] -= depth * radius * width * 0.42F;
            samples.shelter[i] += 0.55F * depth;
            samples.crevice[i] += depth * std::max(0.7F - amount, 0.0F);
            samples.age[i] -= depth * amount;
            pitted[i] = smoothstep(0.0F, 0.4F, depth);
        }
        width *= 0.4F;
    }
}

}  // namespace tafoni::rock
