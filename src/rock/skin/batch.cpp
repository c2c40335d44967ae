// Highway compiles this file once for each instruction set. `Floats` and `Words` are SIMD vectors of `lanes`
// floats or 32-bit unsigned integers, with the tags `floats` and `words`. `splat` fills every lane, and
// `as_signed` converts bits, read as a signed integer, to a float.
#include "rock/skin/batch.h"

#include "platform/compiler.h"
#include "rock/skin/samples.h"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rock/skin/batch.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::rock::HWY_NAMESPACE {
using namespace tafoni::HWY_NAMESPACE;

struct Vec3Lanes {
    Floats x, y, z;
};

HWY_INLINE Vec3Lanes vector_at(const Vec3Batch& vectors, int i) {
    return {load(&vectors.x[i]), load(&vectors.y[i]), load(&vectors.z[i])};
}

HWY_INLINE Floats dot(const Vec3Lanes& a, const Vec3Lanes& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Floats dot(const Vec3Lanes& a, const glm::vec3& b) {
    return a.x * splat(b.x) + a.y * splat(b.y) + a.z * splat(b.z);
}

HWY_INLINE Floats mix(Floats from, Floats to, Floats t) {
    return from + (to - from) * t;
}

/// Large odd numbers that spread the X, Y and Z coordinates of a cell over its hash.
constexpr std::array<std::uint32_t, 3> axis_multipliers = {0x9e3779b1, 0x7feb352d, 0x846ca68b};
/// What each corner, numbered x + 2y + 4z, adds to that hash.
constexpr auto corner_terms = [] {
    std::array<std::uint32_t, 8> terms{};
    for (int corner = 0; corner < 8; ++corner) {
        for (int axis = 0; axis < 3; ++axis) terms[corner] += (corner >> axis & 1) * axis_multipliers[axis];
    }
    return terms;
}();

/// For each point, the cubic cell of a noise lattice that contains it. They are found in a loop of their own,
/// since a processor overlaps the iterations of two short loops better than those of one long one.
struct LatticeCells {
    HWY_INLINE LatticeCells(const Vec3Batch& points, const NoiseLattice lattice) {
        const int count = points.count;
        for (int i = 0; i < count; i += lanes) {
            const Vec3Lanes point = vector_at(points, i);
            Words hash = hn::Set(words, lattice.key);
            const auto place_along = [&](int axis, FloatBatch& fraction) HWY_ATTR {
                const Floats position = dot(point, lattice.to_cells[axis]) + splat(lattice.offset[axis]);
                const Floats cell = hn::Floor(position);
                hash +=
                    hn::BitCast(words, hn::ConvertTo(ints, cell)) * hn::Set(words, axis_multipliers[axis]);
                store(position - cell, &fraction[i]);
            };
            place_along(0, fractions.x);
            place_along(1, fractions.y);
            place_along(2, fractions.z);
            hn::Store(hash, words, &hashes[i]);
        }
    }

    Vec3Batch fractions;  ///< The position within the cell, from 0 to 1.
    /// The key, plus each cell coordinate times its multiplier.
    alignas(FloatBatch) std::array<std::uint32_t, batch_size> hashes;
};

/// A vector of those cells. Gives each point's offset from each of the cell's eight corners, and a hash of
/// that corner's integer coordinates.
class LatticeCell {
public:
    HWY_INLINE LatticeCell(const LatticeCells& cells, int i)
        : hash_(hn::Load(words, &cells.hashes[i])), fraction_(vector_at(cells.fractions, i)) {}

    /// The offset from a corner, numbered x + 2y + 4z.
    [[nodiscard]] HWY_INLINE Vec3Lanes offset(int corner) const {
        const auto along_axis = [](Floats local, int is_upper_corner) {
            return is_upper_corner ? local - splat(1) : local;
        };
        return {along_axis(fraction_.x, corner & 1), along_axis(fraction_.y, corner & 2),
                along_axis(fraction_.z, corner & 4)};
    }

    /// 32 random bits for a corner. Every cell that shares the corner gets the same bits.
    [[nodiscard]] HWY_INLINE Words bits(int corner) const {
        return scrambled(hash_ + hn::Set(words, corner_terms[corner]));
    }

    /// An xorshift-multiply integer hash.
    static HWY_INLINE Words scrambled(Words bits) {
        bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * hn::Set(words, 0x85ebca6b);
        return hn::Xor(bits, hn::ShiftRight<16>(bits));
    }

private:
    Words hash_;
    Vec3Lanes fraction_;
};

/// Scales a signed 32-bit integer to the range -1 to 1.
constexpr float unit_per_int = 0x1p-31F;

/// A random vector from three bit fields of one word. The components are left unscaled, within 2^31 of 0, so
/// callers multiply by `unit_per_int`.
HWY_INLINE Vec3Lanes random_vector(Words bits) {
    return {as_signed(bits), as_signed(hn::ShiftLeft<10>(bits)), as_signed(hn::ShiftLeft<20>(bits))};
}

/// Perlin noise: interpolates dot(random gradient, offset) between the cell's eight corners.
void add_gradient_noise(const Vec3Batch& points, const NoiseLattice& lattice, float amplitude,
                        FloatBatch& sums) {
    const auto smoothstep = [](Floats t) { return t * t * (splat(3) - t - t); };
    const LatticeCells cells(points, lattice);
    const int count = points.count;
    for (int i = 0; i < count; i += lanes) {
        const LatticeCell cell(cells, i);
        const Vec3Lanes local = cell.offset(0);
        const auto gradient_term = [&](int corner) HWY_ATTR {
            return dot(random_vector(cell.bits(corner)), cell.offset(corner));
        };
        const Vec3Lanes t = {smoothstep(local.x), smoothstep(local.y), smoothstep(local.z)};
        const Floats lower_z = mix(mix(gradient_term(0), gradient_term(1), t.x),
                                   mix(gradient_term(2), gradient_term(3), t.x), t.y);
        const Floats upper_z = mix(mix(gradient_term(4), gradient_term(5), t.x),
                                   mix(gradient_term(6), gradient_term(7), t.x), t.y);
        // 2^-30 is twice `unit_per_int`, which brings the noise to about -1 to 1.
        store(load(&sums[i]) + mix(lower_z, upper_z, t.z) * splat(amplitude * 0x1p-30F), &sums[i]);
    }
}

/// How far, in cells, a Voronoi site may lie from its lattice point along each axis.
constexpr float site_jitter = 0.36F;

/// One Voronoi site, as seen from a point. `value` and `plane_height` are as in `WorleyCells`, but not yet
/// multiplied by `unit_per_int`.
struct VoronoiSite {
    Floats influence, squared_distance, value, plane_height;
};

/// The site that belongs to one corner of the cell. Its influence is 1 / squared distance. Only the cell's
/// own eight sites are searched, so a site's influence is windowed to 0 as the point reaches the far side of
/// the cell. That keeps the noise continuous from cell to cell.
HWY_INLINE VoronoiSite site_at(const LatticeCell& cell, int corner) {
    const Words bits = cell.bits(corner);
    const Vec3Lanes offset = cell.offset(corner);
    const Vec3Lanes jitter = random_vector(bits);
    const Floats scale = splat(site_jitter * unit_per_int);
    const Vec3Lanes from_site = {offset.x - jitter.x * scale, offset.y - jitter.y * scale,
                                 offset.z - jitter.z * scale};
    const Floats max_axis_offset = hn::Max(hn::Abs(offset.x), hn::Max(hn::Abs(offset.y), hn::Abs(offset.z)));
    // 1 until the last eighth of the cell, and then a linear ramp to 0.
    const Floats window = hn::Min((splat(1) - max_axis_offset) * splat(8), splat(1));
    const Floats squared_distance = dot(from_site, from_site);
    // A second hash gives the site's value (its low 7 bits) and the gradient of its plane.
    const Words more_bits = LatticeCell::scrambled(bits);
    return {window / (squared_distance + splat(1e-3F)), squared_distance,
            as_signed(hn::ShiftLeft<25>(more_bits)), dot(random_vector(more_bits), from_site)};
}

/// Smooth Worley noise. A site's weight is (influence / strongest influence)^(2^(sharpness + 1)).
void evaluate_worley(const Vec3Batch& points, const NoiseLattice& lattice, int sharpness,
                     WorleyCells& cells) {
    const LatticeCells lattice_cells(points, lattice);
    const int count = points.count;
    for (int i = 0; i < count; i += lanes) {
        const LatticeCell cell(lattice_cells, i);
        // The sites are listed, not filled in by a loop, since g++ for Arm cannot default-construct them.
        const std::array sites = {site_at(cell, 0), site_at(cell, 1), site_at(cell, 2), site_at(cell, 3),
                                  site_at(cell, 4), site_at(cell, 5), site_at(cell, 6), site_at(cell, 7)};
        Floats strongest = splat(0), second_strongest = splat(0), min_squared_distance = splat(9);
        TAFONI_UNROLL(8)
        for (const VoronoiSite& site : sites) {
            second_strongest = hn::Max(second_strongest, hn::Min(strongest, site.influence));
            strongest = hn::Max(strongest, site.influence);
            min_squared_distance = hn::Min(min_squared_distance, site.squared_distance);
        }
        // Take the weighted mean of the sites' values and plane heights.
        const Floats scale = splat(1) / strongest;
        const auto weight_of = [&](int site) HWY_ATTR {
            // The floor keeps the powers clear of denormals, which are slow.
            return hn::Max(sites[site].influence * scale, splat(0.1F));
        };
        std::array weights = {weight_of(0), weight_of(1), weight_of(2), weight_of(3),
                              weight_of(4), weight_of(5), weight_of(6), weight_of(7)};
        for (int squaring = 0; squaring <= sharpness; ++squaring) {
            TAFONI_UNROLL(8)
            for (Floats& weight : weights) weight *= weight;
        }
        Floats total_weight = splat(0), value = splat(0), plane_height = splat(0);
        TAFONI_UNROLL(8)
        for (int site = 0; site < 8; ++site) {
            total_weight += weights[site];
            value += weights[site] * sites[site].value;
            plane_height += weights[site] * sites[site].plane_height;
        }
        const Floats normaliser = splat(unit_per_int) / total_weight;
        store(value * normaliser, &cells.value[i]);
        store(plane_height * normaliser, &cells.plane_height[i]);
        store(second_strongest * scale, &cells.border_proximity[i]);
        store(hn::Sqrt(min_squared_distance), &cells.distance[i]);
    }
}

/// The maximum of two values, with the crease between them rounded (a polynomial smooth maximum).
struct SmoothMax {
    Floats value;
    /// The weight of the second value, from 0 to 1.
    Floats t;
};

HWY_INLINE SmoothMax smooth_max(Floats first, Floats second, float width) {
    const Floats t = clamp((second - first) * splat(0.5F / width) + splat(0.5F), 0, 1);
    return {mix(first, second, t) + splat(width) * t * (splat(1) - t), t};
}

/// Constructive solid geometry on inverse radii, where a larger value is nearer the origin. A notch is the
/// intersection of what its faces remove, and it is subtracted from the solid:
///   notch = min(tread, riser 0, riser 1),  surface = max(surface, notch).
void carve_rays(const Vec3Batch& rays, const FloatBatch& noise, std::span<const NotchCut> cuts,
                float rounding, RadialSurface& surface) {
    for (const NotchCut cut : cuts) {
        for (int i = 0; i < rays.count; i += lanes) {
            const Vec3Lanes ray = vector_at(rays, i);
            const auto inverse_radius_of = [&](const CutFace& face) HWY_ATTR {
                return dot(ray, face.coefficients) + splat(face.bias) +
                       load(&noise[i]) * splat(face.raggedness);
            };
            const Floats old_surface = load(&surface.inverse_radius[i]);
            const Floats tread = inverse_radius_of(cut.tread);
            // Skip the cut if its tread lies outside the solid in every lane.
            if (hn::AllTrue(floats, tread < old_surface - splat(rounding))) continue;
            // A smooth minimum is -smooth_max(-a, -b).
            const Floats riser = hn::Min(inverse_radius_of(cut.risers[0]), inverse_radius_of(cut.risers[1]));
            const Floats notch = hn::Neg(smooth_max(hn::Neg(tread), hn::Neg(riser), rounding).value);
            // Occlusion is strongest where the cut is deep and the tread meets a riser.
            const Floats depth = hn::Max(tread - old_surface, splat(0));
            const Floats sky_occlusion =
                clamp((depth - hn::Abs(riser - tread) * splat(0.6F)) * splat(4), 0, 1);

            // Where the cut misses, -1 stands in for the notch and leaves the surface unchanged. A lane's
            // result then does not depend on whether the other lanes allowed the skip above.
            const Mask missed = tread < old_surface - splat(rounding);
            const auto [new_surface, cut_weight] =
                smooth_max(old_surface, hn::IfThenElse(missed, splat(-1), notch), rounding);
            store(new_surface, &surface.inverse_radius[i]);
            store(mix(load(&surface.age[i]), splat(cut.age), cut_weight), &surface.age[i]);
            store(hn::Max(load(&surface.sky_occlusion[i]) * (splat(1) - cut_weight * splat(0.3F)),
                          sky_occlusion * cut_weight),
                  &surface.sky_occlusion[i]);
        }
    }
}

/// As fractions of a crater's radius. A fresh bowl is a fifth as deep as it is wide.
constexpr float bowl_depth = 0.4F;
constexpr float rim_height = 0.085F;

/// At d crater radii from the centre, the height in crater radii is
///   inside the rim:  rim_height + bowl_depth * (d^2 - 1)
///   outside it:      rim_height * ((ejecta_radius - d) / (ejecta_radius - 1))^3.
/// An older crater is shallower, and has a wider, softer rim.
void apply_crater(const ImpactCrater& crater, float strength, SkinSamples& samples) {
    const auto [centre, radius, freshness] = crater;
    const float outer_radius = ImpactCrater::ejecta_radius * radius;
    const float rim_half_width = 0.36F - 0.28F * freshness;
    for (int i = 0; i < samples.points.count; i += lanes) {
        const Vec3Lanes point = vector_at(samples.points, i);
        const Vec3Lanes offset = {point.x - splat(centre.x), point.y - splat(centre.y),
                                  point.z - splat(centre.z)};
        const Floats squared_distance = dot(offset, offset);
        const Mask in_range = squared_distance < splat(outer_radius * outer_radius);
        if (hn::AllFalse(floats, in_range)) continue;
        const Floats relative_distance = hn::Sqrt(squared_distance) / splat(radius);
        // `inside` blends the two profiles: a smoothstep from 0 outside the rim to 1 within it. Each profile
        // is capped where the blend extends it past the rim.
        const Floats ramp = clamp((relative_distance - splat(1 + rim_half_width)) /
                                      splat((1 - rim_half_width) - (1 + rim_half_width)),
                                  0, 1);
        const Floats inside = ramp * ramp * (splat(3) - splat(2) * ramp);
        const Floats ejecta = hn::Min(
            (splat(ImpactCrater::ejecta_radius) - relative_distance) / splat(ImpactCrater::ejecta_radius - 1),
            splat(1.3F));
        const Floats bowl =
            splat(rim_height) +
            splat(bowl_depth) * (hn::Min(relative_distance * relative_distance, splat(1.2F)) - splat(1));
        const Floats profile = mix(splat(rim_height) * ejecta * ejecta * ejecta, bowl, inside);
        const auto add = [&](Floats change, FloatBatch& to) HWY_ATTR {
            store(hn::IfThenElse(in_range, load(&to[i]) + change, load(&to[i])), &to[i]);
        };
        add(splat(strength * radius * (0.35F + 0.65F * freshness)) * profile, samples.height);
        // The bowl hides some sky, and fresh ejecta make the surface look less weathered.
        add(splat(strength * 0.25F * freshness) * inside, samples.sky_occlusion);
        add(splat(-strength * freshness * freshness * freshness) * ejecta * (splat(1) - splat(0.6F) * inside),
            samples.age);
    }
}

}  // namespace tafoni::rock::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni::rock {

HWY_EXPORT(add_gradient_noise);
HWY_EXPORT(evaluate_worley);
HWY_EXPORT(carve_rays);
HWY_EXPORT(apply_crater);

void add_noise(const Vec3Batch& points, const NoiseLattice& lattice, float amplitude, FloatBatch& sums) {
    HWY_DYNAMIC_DISPATCH(add_gradient_noise)(points, lattice, amplitude, sums);
}

WorleyCells worley_noise(const Vec3Batch& points, const NoiseLattice& lattice, int sharpness) {
    assert(sharpness >= 0 && sharpness <= 4);
    WorleyCells cells;
    HWY_DYNAMIC_DISPATCH(evaluate_worley)(points, lattice, sharpness, cells);
    return cells;
}

void carve(const Vec3Batch& rays, const FloatBatch& noise, std::span<const NotchCut> cuts, float rounding,
           RadialSurface& surface) {
    assert(rounding > 0);
    HWY_DYNAMIC_DISPATCH(carve_rays)(rays, noise, cuts, rounding, surface);
}

void add_crater(const ImpactCrater& crater, float strength, SkinSamples& samples) {
    HWY_DYNAMIC_DISPATCH(apply_crater)(crater, strength, samples);
}

}  // namespace tafoni::rock
#endif
