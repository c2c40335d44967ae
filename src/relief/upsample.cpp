#include "relief/upsample.h"

#include "platform/compiler.h"
#include "relief/refine.h"
#include "relief/river_beds.h"
#include "relief/sculpt.h"
#include "relief/white_noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/upsample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

/// Slopes steeper than this get no rougher.
constexpr float max_roughening_slope = 1.2F;
/// Rock breaks through the soil where slope / sqrt(runoff) is about this.
constexpr float outcrop_slope = 0.28F;
/// Valley floors keep this fraction of the roughness of plains.
constexpr float floor_roughness = 0.3F;

/// In metres across one cell: the gradient's length, the sum of the second differences' magnitudes, and the
/// negated Laplacian.
struct GroundDerivatives {
    Floats rise;
    Floats curvature;
    Floats convexity;
};

template <class Neighbours>
HWY_INLINE GroundDerivatives derivatives_at(Neighbours stencil, const float* ground) {
    const Floats twice = load(ground) + load(ground);
    GroundDerivatives derivatives = {splat(0), splat(0), splat(0)};
    TAFONI_UNROLL(3)
    // Central differences along each axis. Directions come in opposite pairs.
    for (int direction = 0; direction < Neighbours::straight; direction += 2) {
        const Floats ahead = stencil.at(ground, direction);
        const Floats behind = stencil.at(ground, direction + 1);
        const Floats second_difference = twice - (ahead + behind);
        derivatives = {derivatives.rise + (ahead - behind) * (ahead - behind),
                       derivatives.curvature + hn::Abs(second_difference),
                       derivatives.convexity + second_difference};
    }
    // Three axes give sums 1.5 times as large as two do on the same ground.
    const Floats axis_normalization = splat(4.0F / Neighbours::straight);
    return {hn::Sqrt(derivatives.rise * axis_normalization) * splat(0.5F),
            derivatives.curvature * axis_normalization, derivatives.convexity * axis_normalization};
}

/// Varies the firmness by `noise`, but never so far that a hillside would pass for a valley floor.
HWY_INLINE Floats weathered_firmness(const relief::Roughening& roughening, Floats firmness, Floats slope,
                                     Floats noise) {
    constexpr float min_hillside_firmness = 0.25F;
    const Floats varied = hn::Min(firmness, splat(roughening.max_firmness)) *
                          (splat(roughening.softening) + splat(roughening.patchiness) * noise);
    // The sides of a valley floor are hillsides again.
    const Floats regained = splat(roughening.hillside_firmness) * smoothstep(0.05F, 0.2F, slope);
    return hn::Max(hn::Max(varied, regained), hn::Min(firmness, splat(min_hillside_firmness)));
}

/// Finds each parent's largest random offset from its slope, curvature and firmness, and sharpens its crests.
template <class Neighbours>
void measure_roughness(Neighbours stencil, const relief::LevelStyle& style, float sea_level,
                       const LandGrid& parent, relief::ParentFields& inherited) {
    const relief::Roughening roughening = style.roughening;
    const int size = parent.region.size();
    const NodeField<float> patches =
        roughening.patchiness > 0 ? relief::white_noise(style.level.random.fork("patches"), parent.region)
                                  : NodeField<float>(parent.region, 0);

    const Floats max_rise = splat(max_roughening_slope * 2 * style.level.cell);
    const float per_outcrop_rise = 1 / (outcrop_slope * 2 * style.level.cell);
    for (int i = 0; i < size; i += lanes) {
        const float* ground = &parent.ground[i];
        const GroundDerivatives derivatives = derivatives_at(stencil, ground);
        const Floats rise = hn::Min(derivatives.rise, max_rise);
        const Floats curvature = hn::Min(derivatives.curvature, max_rise);
        const Floats slope = rise * splat(0.5F / style.level.cell);

        // Firmness f relaxes towards 1, except on valley floors, where it is 0:
        //   f += recovery * f * (1 - f) / max(f^2, 1)
        const Floats old_firmness =
            weathered_firmness(roughening, load(&parent.firmness[i]), slope, load(&patches[i]));
        const Floats firmness = old_firmness + splat(roughening.firmness_recovery) * old_firmness *
                                                   (splat(1) - old_firmness) /
                                                   hn::Max(old_firmness * old_firmness, splat(1));
        store(firmness, &inherited.firmness[i]);
        // The seas and lakes of a DEM (digital elevation model) are exactly level, and must stay so. So the
        // constant term is capped at 16 times the ground's own variation.
        const Floats base_offset = hn::Min(splat(roughening.everywhere), (rise + curvature) * splat(16));
        // The coastal term fades out as the ground rises above the sea.
        const Floats coastal = clamp(
            splat(roughening.coastal) - hn::Max(load(ground) - splat(sea_level), splat(0)) * splat(0.5F), 0,
            roughening.coastal);
        // An empirical factor that is high on steep ground with little runoff, where rock is bare, and low
        // where soil collects.
        const Floats outcrop = clamp(
            rise * splat(per_outcrop_rise) / hn::Sqrt(load(&parent.runoff[i])) - splat(0.3F), 0.25F, 1.8F);
        const Floats rockiness = splat(1) + splat(roughening.rockiness) * (outcrop - splat(1));
        const Floats rugged_offset = coastal + rockiness * splat(roughening.per_rise) * rise +
                                     splat(roughening.per_curvature) * curvature;
        const auto is_dry = equals(load_bytes(&parent.water[i]), relief::dry);
        // Under water, the ground is never rougher than usual.
        const Floats detail_scale = hn::IfThenElse(is_dry, firmness, hn::Min(firmness, splat(1)));
        const Floats bareness = bareness_at(parent, i);
        const Floats damping =
            hn::IfThenElse(is_dry, mix(splat(roughening.on_soil), splat(roughening.on_rock), bareness),
                           splat(roughening.under_water));
        const Floats offset = damping * (base_offset * hn::Max(detail_scale, splat(floor_roughness)) +
                                         detail_scale * rugged_offset);
        const Floats grain =
            hn::IfThenElseZero(is_dry, splat(roughening.soil_grain) * smoothstep(0.02F, 0.2F, slope));
        store(hn::Max(offset, grain), &inherited.offsets[i]);
        const Floats crest_lift = hn::Max(derivatives.convexity, splat(0)) *
                                  splat(roughening.sharpening / 4) * hn::Min(firmness, splat(1));
        store(load(ground) + hn::IfThenElseZero(is_dry, crest_lift), &inherited.ground[i]);
    }
}

}  // namespace

void measure_parents_kernel(const relief::LevelStyle& style, float sea_level, const LandGrid& parent,
                            relief::ParentFields& inherited) {
    TAFONI_WITH_STENCIL(parent, measure_roughness, style, sea_level, parent, inherited);
}

void displace_ground_kernel(const NodeField<float>& noise, const NodeField<float>& offsets,
                            NodeField<float>& ground) {
    const int size = ground.size();
    for (int i = 0; i < size; i += lanes) {
        store(load(&ground[i]) + load(&noise[i]) * load(&offsets[i]), &ground[i]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(measure_parents_kernel);
HWY_EXPORT(displace_ground_kernel);

relief::LandGrid relief::upsample_land(const LevelStyle& style, float sea_level,
                                       const relief::LandGrid& parent, const Region& region,
                                       const std::optional<Region>& sheet) {
    ParentFields inherited = {NodeField<float>(parent.region), NodeField<float>(parent.region),
                              NodeField<float>(parent.region)};
    HWY_DYNAMIC_DISPATCH(measure_parents_kernel)(style, sea_level, parent, inherited);
    raise_to_banks(style.level, parent, inherited.ground);

    const Region parents = parent_region(region);
    LandGrid child(region, parent.neighbourhood);
    const Interpolation smooth_rule = smooth_interpolation(parent.neighbourhood);
    const Interpolation linear_rule = linear_interpolation(parent.neighbourhood);
    NodeField<float> offsets(region);
    interpolate(smooth_rule, inherited.ground.view(parents), region, child.ground.view());
    interpolate(linear_rule, parent.runoff.view(parents), region, child.runoff.view());
    interpolate(linear_rule, inherited.firmness.view(parents), region, child.firmness.view());
    interpolate(linear_rule, inherited.offsets.view(parents), region, offsets.view());
    HWY_DYNAMIC_DISPATCH(displace_ground_kernel)
    (relief::white_noise(style.level.random.fork("offsets"), region), offsets, child.ground);
    sculpt(style.ground, {parent, inherited.ground, sea_level, sheet}, child);
    return child;
}

}  // namespace tafoni
#endif
