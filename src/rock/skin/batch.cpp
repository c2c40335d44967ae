#include "rock/skin/batch.h"

#include "rock/skin/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rock/skin/batch.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::rock::HWY_NAMESPACE {
using namespace tafoni::HWY_NAMESPACE;

struct Vector {
    Floats x, y, z;
};

HWY_INLINE Vector vector_at(const Vectors& vectors, int i) {
    return {load(&vectors.x[i]), load(&vectors.y[i]), load(&vectors.z[i])};
}

HWY_INLINE Floats dot(const Vector& a, const Vector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Floats dot(const Vector& a, const glm::vec3& b) {
    return a.x * splat(b.x) + a.y * splat(b.y) + a.z * splat(b.z);
}

HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

/// Where points lie in a lattice, and the random bits of the corners round them.
class Placed {
public:
    HWY_INLINE Placed(const Vector& point, const Lattice& lattice)
        : sum_(hn::Set(words, lattice.key)),
          within_{place(point, lattice, 0), place(point, lattice, 1), place(point, lattice, 2)} {}

    /// From a corner, numbered x + 2y + 4z.
    [[nodiscard]] HWY_INLINE Vector offset(int corner) const {
        const auto from = [](Floats within, int far) { return far ? within - splat(1) : within; };
        return {from(within_.x, corner & 1), from(within_.y, corner & 2), from(within_.z, corner & 4)};
    }

    [[nodiscard]] HWY_INLINE Words bits(int corner) const {
        const Words sum = sum_ + hn::Set(words, (corner & 1) * strides[0] + (corner >> 1 & 1) * strides[1] +
                                                    (corner >> 2) * strides[2]);
        return scrambled(sum);
    }

    static HWY_INLINE Words scrambled(Words bits) {
        bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * hn::Set(words, 0x85ebca6b);
        return hn::Xor(bits, hn::ShiftRight<16>(bits));
    }

private:
    static constexpr std::array<std::uint32_t, 3> strides = {0x9e3779b1, 0x7feb352d, 0x846ca68b};

    HWY_INLINE Floats place(const Vector& point, const Lattice& lattice, int axis) {
        const Floats place = dot(point, lattice.to_cells[axis]) + splat(lattice.offset[axis]);
        const Floats cell = hn::Floor(place);
        sum_ += hn::BitCast(words, hn::ConvertTo(ints, cell)) * hn::Set(words, strides[axis]);
        return place - cell;
    }

    Words sum_;
    Vector within_;
};

/// From three stretches of the bits, each within 2^31 of 0.
HWY_INLINE Vector random_vector(Words bits) {
    return {as_signed(bits), as_signed(hn::ShiftLeft<10>(bits)), as_signed(hn::ShiftLeft<20>(bits))};
}

void add_gradient_noise(const Vectors& points, const Lattice& lattice, float amplitude, Channel& sums) {
    const auto eased = [](Floats t) { return t * t * (splat(3) - t - t); };
    for (int i = 0; i < batch_size; i += lanes) {
        const Placed placed(vector_at(points, i), lattice);
        const Vector within = placed.offset(0);
        const auto ramp = [&](int corner) HWY_ATTR {
            return dot(random_vector(placed.bits(corner)), placed.offset(corner));
        };
        const Vector share = {eased(within.x), eased(within.y), eased(within.z)};
        const Floats near = mix(mix(ramp(0), ramp(1), share.x), mix(ramp(2), ramp(3), share.x), share.y);
        const Floats far = mix(mix(ramp(4), ramp(5), share.x), mix(ramp(6), ramp(7), share.x), share.y);
        store(load(&sums[i]) + mix(near, far, share.z) * splat(amplitude * 0x1p-30F), &sums[i]);
    }
}

/// How far, in cells, a site may stray from its corner along each axis.
constexpr float stray = 0.36F;

struct Site {
    Floats pull, squared_distance, tone, slope;
};

/// Only the eight corners round a point are asked. A site's pull fades before it drops out, so nothing jumps.
HWY_INLINE Site site_at(const Placed& placed, int corner) {
    const Words bits = placed.bits(corner);
    const Vector offset = placed.offset(corner);
    const Vector jitter = random_vector(bits);
    const Floats scale = splat(stray * 0x1p-31F);
    const Vector away = {offset.x - jitter.x * scale, offset.y - jitter.y * scale,
                         offset.z - jitter.z * scale};
    const Floats farthest = hn::Max(hn::Abs(offset.x), hn::Max(hn::Abs(offset.y), hn::Abs(offset.z)));
    const Floats fade = hn::Min((splat(1) - farthest) * splat(8), splat(1));
    const Floats squared = dot(away, away);
    const Words more = Placed::scrambled(bits);
    return {fade / (squared + splat(1e-3F)), squared, as_signed(hn::ShiftLeft<25>(more)),
            dot(random_vector(more), away)};
}

void find_cells(const Vectors& points, const Lattice& lattice, int sharpness, Cells& cells) {
    for (int i = 0; i < batch_size; i += lanes) {
        const Placed placed(vector_at(points, i), lattice);
        // For Arm, g++ cannot default-construct a vector in a struct.
        const std::array sites = {site_at(placed, 0), site_at(placed, 1), site_at(placed, 2),
                                  site_at(placed, 3), site_at(placed, 4), site_at(placed, 5),
                                  site_at(placed, 6), site_at(placed, 7)};
        Floats strongest = splat(0), second = splat(0), nearest = splat(9);
        HWY_UNROLL(8)
        for (const Site& site : sites) {
            second = hn::Max(second, hn::Min(strongest, site.pull));
            strongest = hn::Max(strongest, site.pull);
            nearest = hn::Min(nearest, site.squared_distance);
        }
        const Floats scale = splat(1) / strongest;
        Floats weights = splat(0), tone = splat(0), slope = splat(0);
        for (const Site& site : sites) {
            // The floor keeps the powers clear of denormals, which are slow.
            Floats weight = hn::Max(site.pull * scale, splat(0.1F));
            for (int squaring = 0; squaring <= sharpness; ++squaring) weight *= weight;
            weights += weight;
            tone += weight * site.tone;
            slope += weight * site.slope;
        }
        const Floats share = splat(0x1p-31F) / weights;
        store(tone * share, &cells.tone[i]);
        store(slope * share, &cells.slope[i]);
        store(second * scale, &cells.border[i]);
        store(hn::Sqrt(nearest), &cells.distance[i]);
    }
}

/// The larger of two values, with the corner between them rounded.
struct Blend {
    Floats value;
    /// Of the second value, from 0 to 1.
    Floats share;
};

HWY_INLINE Blend smooth_max(Floats first, Floats second, float width) {
    const Floats share = clamp((second - first) * splat(0.5F / width) + splat(0.5F), 0, 1);
    return {mix(first, second, share) + splat(width) * share * (splat(1) - share), share};
}

void carve_rays(const Vectors& rays, const Channel& noise, std::span<const Cut> cuts, float rounding,
                Carving& carving) {
    for (const Cut cut : cuts) {
        for (int i = 0; i < batch_size; i += lanes) {
            const Vector ray = vector_at(rays, i);
            const auto nearness_of = [&](const CutFace& face) HWY_ATTR {
                return dot(ray, face.slope) + splat(face.bias) + load(&noise[i]) * splat(face.raggedness);
            };
            const Floats before = load(&carving.nearness[i]);
            const Floats tread = nearness_of(cut.tread);
            if (hn::AllTrue(floats, tread < before - splat(rounding))) continue;
            const Floats riser = hn::Min(nearness_of(cut.risers[0]), nearness_of(cut.risers[1]));
            const Floats notch = hn::Neg(smooth_max(hn::Neg(tread), hn::Neg(riser), rounding).value);
            const Floats depth = hn::Max(tread - before, splat(0));
            const Floats shelter = clamp((depth - hn::Abs(riser - tread) * splat(0.6F)) * splat(4), 0, 1);

            // Lanes that the cut misses must come out the same whether or not their neighbours skip it.
            const Mask missed = tread < before - splat(rounding);
            const auto [after, share] =
                smooth_max(before, hn::IfThenElse(missed, splat(-1), notch), rounding);
            store(after, &carving.nearness[i]);
            store(mix(load(&carving.age[i]), splat(cut.age), share), &carving.age[i]);
            store(hn::Max(load(&carving.shelter[i]) * (splat(1) - share * splat(0.3F)), shelter * share),
                  &carving.shelter[i]);
        }
    }
}

/// As shares of a crater's radius. A fresh bowl is a fifth as deep as it is wide.
constexpr float bowl_depth = 0.4F;
constexpr float rim_height = 0.085F;

void dig_crater(const Crater& crater, float shown, Samples& samples) {
    const auto [centre, radius, youth] = crater;
    const float reach = Crater::reach * radius;
    const float softness = 0.36F - 0.28F * youth;
    for (int i = 0; i < batch_size; i += lanes) {
        const Vector point = vector_at(samples.points, i);
        const Vector offset = {point.x - splat(centre.x), point.y - splat(centre.y),
                               point.z - splat(centre.z)};
        const Floats squared = dot(offset, offset);
        const Mask reached = squared < splat(reach * reach);
        if (hn::AllFalse(floats, reached)) continue;
        const Floats out = hn::Sqrt(squared) / splat(radius);
        const Floats step = clamp((out - splat(1 + softness)) / splat((1 - softness) - (1 + softness)), 0, 1);
        const Floats inside = step * step * (splat(3) - splat(2) * step);
        const Floats apron = hn::Min((splat(Crater::reach) - out) / splat(Crater::reach - 1), splat(1.3F));
        const Floats bowl =
            splat(rim_height) + splat(bowl_depth) * (hn::Min(out * out, splat(1.2F)) - splat(1));
        const Floats profile = mix(splat(rim_height) * apron * apron * apron, bowl, inside);
        const auto add = [&](Floats change, Channel& to) HWY_ATTR {
            store(hn::IfThenElse(reached, load(&to[i]) + change, load(&to[i])), &to[i]);
        };
        add(splat(shown * radius * (0.35F + 0.65F * youth)) * profile, samples.height);
        add(splat(shown * 0.25F * youth) * inside, samples.shelter);
        add(splat(-shown * youth * youth * youth) * apron * (splat(1) - splat(0.6F) * inside), samples.age);
    }
}

}  // namespace tafoni::rock::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni::rock {

HWY_EXPORT(add_gradient_noise);
HWY_EXPORT(find_cells);
HWY_EXPORT(carve_rays);
HWY_EXPORT(dig_crater);

void add_noise(const Vectors& points, const Lattice& lattice, float amplitude, Channel& sums) {
    HWY_DYNAMIC_DISPATCH(add_gradient_noise)(points, lattice, amplitude, sums);
}

Cells cells_at(const Vectors& points, const Lattice& lattice, int sharpness) {
    Cells cells;
    HWY_DYNAMIC_DISPATCH(find_cells)(points, lattice, sharpness, cells);
    return cells;
}

void carve(const Vectors& rays, const Channel& noise, std::span<const Cut> cuts, float rounding,
           Carving& carving) {
    HWY_DYNAMIC_DISPATCH(carve_rays)(rays, noise, cuts, rounding, carving);
}

void add_crater(const Crater& crater, float shown, Samples& samples) {
    HWY_DYNAMIC_DISPATCH(dig_crater)(crater, shown, samples);
}

}  // namespace tafoni::rock
#endif
