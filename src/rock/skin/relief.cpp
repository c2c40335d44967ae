#include "rock/skin/relief.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"

#include <cassert>

namespace tafoni::rock {
namespace {

using math::smoothstep;

/// The domain warp that bends the borders of facets, cracks and pits.
constexpr float warp_amplitude = 0.035F;

/// The width of the first octave's facets, and of each later octave's relative to the one before.
constexpr double max_facet_width = 0.62;
constexpr double facet_width_ratio = 0.43;
constexpr int facet_octaves = 5;
/// At full strength, as fractions of a facet's width: its tilt, and its step above its neighbours.
constexpr float facet_tilt = 0.13F;
constexpr float facet_step = 0.03F;

constexpr float lump_height = 0.024F;
constexpr float max_bed_recess = 0.13F;
constexpr double crack_spacing = 1.15;
constexpr float crack_depth = 0.022F;

}  // namespace

SurfaceRelief::SurfaceRelief(const RockRelief& params, const Bedding& bedding, RandomStream rng)
    : params_(params),
      bedding_(bedding),
      warp_{FbmNoise(rng, 0.3, 5, 0.55), FbmNoise(rng, 0.3, 4, 0.55)},
      lumps_(rng, 0.5, 8, 0.62, bedding),
      patches_(rng, 0.9, 2, 0.5),
      cracks_(random_lattice(rng, crack_spacing, bedding)),
      pits_{random_lattice(rng, 2 * params.pit_size), random_lattice(rng, 0.8 * params.pit_size)} {
    double width = max_facet_width;
    for (int i = 0; i < facet_octaves; ++i, width *= facet_width_ratio)
        facets_.push_back(random_lattice(rng, width, bedding));
    // Stack beds from -8 to 8, which spans any rock. Cubing `u` gives many thin beds and a few thick ones,
    // and the thick ones are harder.
    const double thickest = 0.42 / std::sqrt(bedding.elongation);
    for (double top = -8; top < 8;) {
        const double u = rng.uniform();
        top += thickest * (0.08 + u * u * u);
        beds_.push_back({static_cast<float>(top), static_cast<float>(rng.uniform() * (1 - 0.7 * u))});
    }
}

void SurfaceRelief::apply(const Vec3Batch& normals, SkinSamples& samples) const {
    const FloatBatch warp_x = warp_[0].at(samples.points, samples.spacing);
    const FloatBatch warp_y = warp_[1].at(samples.points, samples.spacing);
    const FloatBatch lumps = lumps_.at(samples.points, samples.spacing);
    const FloatBatch patches = patches_.at(samples.points, samples.spacing);
    const float lumpiness = static_cast<float>(params_.roughness) * lump_height;
    Vec3Batch warped;
    warped.count = samples.points.count;
    simd_for(samples.points.count, [&](int i) {
        warped.set(i, samples.points[i] +
                          warp_amplitude * glm::vec3(warp_x[i], warp_y[i], 0.4F * (warp_x[i] - warp_y[i])));
        samples.height[i] += lumpiness * lumps[i];
    });
    if (params_.facets > 0) add_facets(warped, samples);
    // Reuse the noise already computed to make the beds wavy.
    FloatBatch bed_offset;
    simd_for(samples.points.count, [&](int i) {
        bed_offset[i] = 0.035F * patches[i] + 0.006F * warp_x[i] + 0.25F * samples.height[i];
    });
    add_strata(normals, bed_offset, samples);
    if (params_.cracks > 0) add_cracks(warped, patches, samples);
    if (params_.pits > 0) add_pits(warped, patches, samples);
}

/// Octaves of Worley cells, each cell a small plane with its own tilt and height.
void SurfaceRelief::add_facets(const Vec3Batch& points, SkinSamples& samples) const {
    const auto strength = static_cast<float>(params_.facets);
    double width = max_facet_width;
    for (const NoiseLattice& lattice : facets_) {
        const float scale = strength * static_cast<float>(width) * detail_fade(width / 2, samples.spacing);
        if (scale == 0) break;
        const WorleyCells cells = worley_noise(points, lattice, width > 20 * samples.spacing ? 4 : 3);
        simd_for(samples.points.count, [&](int i) {
            const float rise = facet_tilt * cells.plane_height[i] + facet_step * cells.value[i];
            samples.height[i] += scale * rise;
            samples.age[i] += 2.5F * strength * rise;
            samples.sky_occlusion[i] += strength * math::max(-rise, 0.0F) * cells.border_proximity[i] * 2;
        });
        width *= facet_width_ratio;
    }
}

/// Weathers the soft beds back, and grooves the partings (the boundaries between beds). `bed_offset` shifts
/// each sample across the beds, which makes them wavy.
void SurfaceRelief::add_strata(const Vec3Batch& normals, const FloatBatch& bed_offset,
                               SkinSamples& samples) const {
    assert(beds_.size() >= 3);
    const glm::vec3 up = bedding_.normal;
    const auto strength = static_cast<float>(params_.strata);
    const float blur = std::max(0.008F, 0.6F * samples.spacing);
    FloatBatch elevations;
    simd_for(samples.points.count,
             [&](int i) { elevations[i] = math::dot(samples.points[i], up) + bed_offset[i]; });
    // Each sample's bed, and the next beyond its nearer parting.
    FloatBatch bottoms;
    FloatBatch tops;
    FloatBatch own_softness;
    FloatBatch other_softness;
    auto bed = beds_.begin() + std::ssize(beds_) / 2;
    for (int i = 0; i < samples.points.count; ++i) {
        // Search from the previous sample's bed, since neighbours are mostly in the same one.
        const float elevation = elevations[i];
        while (elevation >= bed->top && bed + 2 != beds_.end()) ++bed;
        while (elevation < bed[-1].top && bed - 1 != beds_.begin()) --bed;
        bottoms[i] = bed[-1].top;
        tops[i] = bed->top;
        own_softness[i] = bed->softness;
        other_softness[i] = bed[elevation - bottoms[i] < tops[i] - elevation ? -1 : 1].softness;
    }
    simd_for(samples.points.count, [&](int i) {
        const float above_bottom = elevations[i] - bottoms[i];
        const float below_top = tops[i] - elevations[i];
        // Near a parting, blend the softness with that of the bed beyond it.
        const float inside = smoothstep(0.0F, math::min(blur, (above_bottom + below_top) / 2),
                                        math::min(above_bottom, below_top));
        const float softness = math::mix(other_softness[i], own_softness[i], 0.5F + 0.5F * inside);
        samples.bed[i] = 2.6F * softness - 1;

        // A face parallel to the bedding exposes no beds.
        const float alignment = math::dot(normals[i], up);
        const float exposure = strength * (1 - smoothstep(0.55F, 1.0F, alignment * alignment));
        const float parting = 1 - smoothstep(0.0F, 3 * blur, math::min(above_bottom, below_top));
        samples.height[i] -= exposure * max_bed_recess * (softness - 0.3F + 0.1F * parting);
        samples.sky_occlusion[i] += exposure * (0.45F * softness * softness + 0.2F * parting);
    });
}

/// Cracks follow the borders of large Worley cells, where `patches` is high enough to open them.
void SurfaceRelief::add_cracks(const Vec3Batch& points, const FloatBatch& patches,
                               SkinSamples& samples) const {
    const WorleyCells cells = worley_noise(points, cracks_, 0);
    const float threshold = 0.75F - 1.3F * static_cast<float>(params_.cracks);
    simd_for(samples.points.count, [&](int i) {
        const float opening = smoothstep(threshold, threshold + 0.7F, patches[i]);
        const float from_border = 1 - cells.border_proximity[i];
        const float width = 0.035F * opening + 2.5F * samples.spacing;
        // A crack is a narrow slit, with a wider and shallower lip on each side.
        const float slit = opening * smoothstep(width, 0.0F, from_border) * math::min(0.07F / width, 1.0F);
        const float lip = opening * smoothstep(0.3F, 0.0F, from_border);
        samples.height[i] -= crack_depth * (slit + 0.6F * lip * lip);
        samples.crevice[i] += slit;
        samples.sky_occlusion[i] += 0.15F * lip * lip;
    });
}

/// Bowls round the sites of two sizes of Worley cells. Small pits avoid the large ones.
void SurfaceRelief::add_pits(const Vec3Batch& points, const FloatBatch& patches, SkinSamples& samples) const {
    const auto amount = static_cast<float>(params_.pits);
    auto width = static_cast<float>(2 * params_.pit_size);
    // From 0 to 1: how far each sample is within a pit of the larger size.
    FloatBatch in_larger_pit{};
    for (const NoiseLattice& lattice : pits_) {
        const float visibility = detail_fade(width / 2, samples.spacing);
        if (visibility == 0) break;
        const WorleyCells cells = worley_noise(points, lattice, 3);
        simd_for(samples.points.count, [&](int i) {
            // Each pit is a bowl of a random radius, in cells. Its depth falls to 0 at the cell's border, so
            // pits that overlap keep a thin wall between them.
            const float radius =
                math::clamp(amount * (0.95F + 1.1F * patches[i]) + 0.15F * cells.value[i], 0.01F, 0.95F);
            const float bowl = math::max(1 - cells.distance[i] * cells.distance[i] / (radius * radius), 0.0F);
            const float depth = bowl * (2 - bowl) *
                                std::sqrt(smoothstep(0.92F, 0.1F, cells.border_proximity[i])) * visibility *
                                (1 - in_larger_pit[i]);
            samples.height[i] -= depth * radius * width * 0.42F;
            samples.sky_occlusion[i] += 0.55F * depth;
            samples.crevice[i] += depth * math::max(0.7F - amount, 0.0F);
            samples.age[i] -= depth * amount;
            in_larger_pit[i] = smoothstep(0.0F, 0.4F, depth);
        });
        width *= 0.4F;
    }
}

}  // namespace tafoni::rock
