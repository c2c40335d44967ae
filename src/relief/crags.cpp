#include "relief/crags.h"

#include "core/math.h"
#include "relief/white_noise.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/crags.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

/// Positions among planes are fixed-point numbers with this many bits of fraction. They wrap around, and so
/// are as precise far from the origin as near it.
constexpr int fraction_bits = 12;
constexpr float plane_unit = 1 << fraction_bits;

/// A position between two of a set of parallel planes.
struct Slab {
    Words index;
    Floats fraction;  ///< From 0 to 1.
};

/// Evenly spaced parallel planes.
class PlaneSet {
public:
    /// `normal` has the number of planes in a cell as its length.
    PlaneSet(const glm::vec3& normal, float cell)
        : per_column_(fixed(normal.x)), per_row_(fixed(normal.z)), per_metre_(normal.y / cell * plane_unit) {}

    /// The slabs at the nodes from (x, z) eastward, at these heights. `shift` moves the planes, in slabs.
    [[nodiscard]] HWY_INLINE Slab at(std::int64_t x, std::int64_t z, Floats height, Floats shift) const {
        const Words position =
            hn::Iota(words, 0) * hn::Set(words, per_column_) +
            hn::Set(words,
                    static_cast<std::uint32_t>(x) * per_column_ + static_cast<std::uint32_t>(z) * per_row_) +
            hn::BitCast(words, hn::NearestInt(height * splat(per_metre_) + shift * splat(plane_unit)));
        const Words fraction = hn::And(position, hn::Set(words, (1U << fraction_bits) - 1));
        return {hn::ShiftRight<fraction_bits>(position), as_signed(fraction) * splat(1 / plane_unit)};
    }

private:
    static std::uint32_t fixed(float planes) {
        return static_cast<std::uint32_t>(std::lround(planes * plane_unit));
    }

    std::uint32_t per_column_;
    std::uint32_t per_row_;
    float per_metre_;
};

/// Hashes the low bits of `index`, those that survive the wrapping.
HWY_INLINE Words hash_slab(Words index, Words key) {
    Words bits = (hn::ShiftLeft<fraction_bits>(index) + key) * hn::Set(words, 0x9e3779b1);
    bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) * hn::Set(words, 0x85ebca6b);
    return hn::Xor(bits, hn::ShiftRight<13>(bits)) * hn::Set(words, 0xc2b2ae35);
}

/// From -1 to 1.
HWY_INLINE Floats signed_fraction(Words bits) {
    return as_signed(bits) * splat(0x1p-31F);
}

/// A second number from the same hash.
HWY_INLINE Floats second_fraction(Words bits) {
    return signed_fraction(hn::ShiftLeft<12>(bits));
}

/// How far the blocks between joints stand out, from -1 to 1. The step at a joint is a ramp about two cells
/// wide, so that it shows no staircase. The ramp is at a random place, so that blocks vary in width.
HWY_INLINE Floats block_offset(const Slab& joint, Words key) {
    constexpr float ramp_width = 0.35F;
    const Words bits = hash_slab(joint.index, key);
    const Floats ramp_start = (second_fraction(bits) + splat(1)) * splat(0.5F * (1 - ramp_width));
    return mix(signed_fraction(bits), signed_fraction(hash_slab(joint.index + hn::Set(words, 1), key)),
               clamp((joint.fraction - ramp_start) * splat(1 / ramp_width), 0, 1));
}

/// A position among the beds and both sets of joints.
struct RockPosition {
    Slab bed;
    Slab first_joint;
    Slab second_joint;

    [[nodiscard]] HWY_INLINE Floats block_offsets(Words key) const {
        return block_offset(first_joint, key) + block_offset(second_joint, hn::Not(key));
    }
};

/// The relief, in beds, that gathers a bed's rise into a cliff between two level ledges. `beds_per_step` is
/// how many beds the slope crosses in a cell, and `hardness` is noise that makes cliff bands come and go.
HWY_INLINE Floats ledge_relief(const RockPosition& at, Words key, Floats beds_per_step, Floats hardness) {
    const Words bed_bits = hash_slab(at.bed.index, key);
    // The cliff is about a cell and a half wide, so that it shows no staircase.
    const Floats half_cliff = clamp(beds_per_step * splat(0.7F), 0.1F, 0.45F);
    // Each block of each bed has its cliff at a place of its own.
    const Floats setback =
        clamp(splat(0.8F) * at.block_offsets(bed_bits) + splat(0.5F) * second_fraction(bed_bits), -1, 1);
    const Floats middle = splat(0.5F) + (splat(0.5F) - half_cliff) * setback;
    const Floats stepped = clamp((at.bed.fraction - middle + half_cliff) / (half_cliff + half_cliff), 0, 1);
    const Floats strength =
        clamp(splat(0.4F) + splat(0.6F) * signed_fraction(bed_bits) + splat(0.5F) * hardness, 0, 1);
    // On a sheer face, the beds are too close for the grid, and would show as moiré.
    return strength * smoothstep(0.5F, 0.3F, beds_per_step) * (stepped - at.bed.fraction);
}

}  // namespace

void crag_relief_kernel(const relief::GroundStyle& style, const NodeField<float>& cragginess,
                        const NodeField<float>& slope, const NodeField<float>& heights,
                        NodeField<float>& relief) {
    // Folds move the planes by up to this many slabs, and buttresses stand out by up to this many cells.
    constexpr float fold_shift = 0.6F;
    constexpr float buttress_cells = 0.3F;
    const Region& region = heights.region();
    const PlaneSet beds(style.crags.bedding, style.cell);
    const PlaneSet joints[2] = {{style.crags.joints[0], style.cell}, {style.crags.joints[1], style.cell}};
    const NodeField<float> folds = relief::smooth_noise(style.random.fork("folds"), 4, region);
    const NodeField<float> hardness = relief::smooth_noise(style.random.fork("hardness"), 3, region);
    const Words key = hn::Set(words, static_cast<std::uint32_t>(style.random.fork("beds").bits(0)));
    const float beds_per_cell = style.crags.bedding.y;
    const Floats metres_per_bed = splat(style.crags.relief * style.cell / beds_per_cell);
    for (int row = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; column += lanes) {
            const int i = row * region.width + column;
            const Floats weight = load(&cragginess[i]);
            store(weight, &relief[i]);
            if (hn::AllTrue(floats, hn::Eq(weight, splat(0)))) continue;
            const std::int64_t x = region.x + column;
            const std::int64_t z = region.z + row;
            const Floats height = load(&heights[i]);
            const Floats fold = load(&folds[i]) * splat(fold_shift);
            const RockPosition at = {beds.at(x, z, height, fold), joints[0].at(x, z, height, fold),
                                     joints[1].at(x, z, height, hn::Neg(fold))};
            const Floats beds_per_step = hn::Min(load(&slope[i]), splat(3)) * splat(beds_per_cell);
            // Buttresses are blocks that run through all the beds.
            const Floats buttresses =
                at.block_offsets(key) * splat(buttress_cells) * hn::Min(beds_per_step, splat(0.3F));
            store(weight * (ledge_relief(at, key, beds_per_step, load(&hardness[i])) + buttresses) *
                      metres_per_bed,
                  &relief[i]);
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(crag_relief_kernel);

relief::NodeField<float> relief::crag_relief(const GroundStyle& style, const NodeField<float>& cragginess,
                                             const NodeField<float>& slope, const NodeField<float>& heights) {
    NodeField<float> relief(heights.region());
    HWY_DYNAMIC_DISPATCH(crag_relief_kernel)(style, cragginess, slope, heights, relief);
    return relief;
}

void relief::fade_crags_at_edges(const Region& sheet, NodeField<float>& cragginess) {
    constexpr int fade_nodes = 3;
    const Region& region = cragginess.region();
    if (overlap(region, sheet.grown(-fade_nodes)) == region) return;
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const std::int64_t inset =
            std::min({x - sheet.x, z - sheet.z, sheet.last_x() - x, sheet.last_z() - z});
        cragginess[region.index(x, z)] *= std::clamp(static_cast<float>(inset) / fade_nodes, 0.0F, 1.0F);
    });
}

relief::NodeField<float> relief::open_rock(const LandGrid& land, float cell) {
    NodeField<float> rock(land.region.grown(-1));
    for_each_node(rock.region(), [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        float rise = 0;
        for (int direction = 0; direction < land.neighbourhood.straight; ++direction)
            rise = std::max(rise, std::abs(land.ground[node + land.offset(direction)] - land.ground[node]));
        const bool is_open = land.water[node] == dry && (land.role[node] & pinned) == 0;
        rock[rock.region().index(x, z)] = is_open
                                              ? math::smoothstep(0.0F, -0.5F, soil_depth(land.soil[node])) *
                                                    math::smoothstep(2.8F, 1.6F, rise / cell)
                                              : 0;
    });
    return rock;
}

void relief::add_fine_crags(const GroundStyle& style, const NodeField<float>& cragginess,
                            GridView<float> heights) {
    if (std::ranges::all_of(cragginess, [](float weight) { return weight == 0; })) return;
    // Bare rock is about this steep.
    const NodeField<float> slope(cragginess.region(), 1.3F);
    NodeField<float> ground(cragginess.region());
    copy(GridView<const float>(heights), ground.view());
    const NodeField<float> relief = crag_relief(style, cragginess, slope, ground);
    for (int row = 0, node = 0; row < heights.height; ++row) {
        for (float& height : heights.row(row)) height += relief[node++];
    }
}

}  // namespace tafoni
#endif
