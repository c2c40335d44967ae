#include "terrain/eroded/rough_ground.h"

#include "relief/dice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/eroded/rough_ground.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

/// Slopes steeper than this get no rougher.
constexpr float steepest_slope = 1.2F;
/// Rock breaks through the soil where the slope, over the root of the runoff, is about this.
constexpr float outcrop_slope = 0.28F;
/// Valley floors keep this share of the roughness of plains.
constexpr float floor_roughness = 0.3F;

}  // namespace

void measure_parents(const terrain::LevelStyle& style, float sea_level, const Land& parent,
                     terrain::Bequest& bequest) {
    const terrain::Roughening rough = style.roughening;
    const int size = parent.region.size();
    const int stride = parent.region.width;
    const Floats most_rise = splat(steepest_slope * 2 * style.level.cell);
    const float per_outcrop_rise = 1 / (outcrop_slope * 2 * style.level.cell);
    for (int i = 0; i < size; i += lanes) {
        const float* ground = &parent.ground[i];
        const Floats twice = load(ground) + load(ground);
        const Floats eastward = load(ground + 1) - load(ground - 1);
        const Floats southward = load(ground + stride) - load(ground - stride);
        const Floats rise =
            hn::Min(hn::Sqrt(eastward * eastward + southward * southward) * splat(0.5F), most_rise);
        const Floats across = twice - (load(ground + 1) + load(ground - 1));
        const Floats along = twice - (load(ground + stride) + load(ground - stride));
        const Floats bend = hn::Min(hn::Abs(across) + hn::Abs(along), most_rise);

        const Floats old = load(&parent.firmness[i]);
        const Floats firmness =
            old + splat(rough.forgetting) * old * (splat(1) - old) / hn::Max(old * old, splat(1));
        store(firmness, &bequest.firmness[i]);
        // A survey's seas and lakes are exactly level, and must stay so.
        const Floats plain = hn::Min(splat(rough.everywhere), (rise + bend) * splat(16));
        const Floats coastal =
            clamp(splat(rough.coastal) - hn::Max(load(ground) - splat(sea_level), splat(0)) * splat(0.5F), 0,
                  rough.coastal);
        const Floats outcrop = clamp(
            rise * splat(per_outcrop_rise) / hn::Sqrt(load(&parent.runoff[i])) - splat(0.3F), 0.25F, 1.8F);
        const Floats rockiness = splat(1) + splat(rough.rockiness) * (outcrop - splat(1));
        const Floats rugged =
            coastal + rockiness * splat(rough.per_rise) * rise + splat(rough.per_bend) * bend;
        const auto is_dry = equals(load_bytes(&parent.water[i]), relief::dry);
        const Floats exposure = hn::IfThenElse(is_dry, firmness, hn::Min(firmness, splat(1)));
        store(plain * hn::Max(exposure, splat(floor_roughness)) + exposure * rugged, &bequest.offsets[i]);
        const Floats crest =
            hn::Max(across + along, splat(0)) * splat(rough.sharpening / 4) * hn::Min(firmness, splat(1));
        store(load(ground) + hn::IfThenElseZero(is_dry, crest), &bequest.ground[i]);
    }
}

void displace(const Field<float>& dice, const Field<float>& offsets, Field<float>& ground) {
    const int size = ground.size();
    for (int i = 0; i < size; i += lanes) {
        store(load(&ground[i]) + load(&dice[i]) * load(&offsets[i]), &ground[i]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(measure_parents);
HWY_EXPORT(displace);

relief::Land terrain::rough_ground(const LevelStyle& style, float sea_level, const relief::Land& parent,
                                   const Region& region) {
    using relief::Field;
    Bequest bequest = {Field<float>(parent.region), Field<float>(parent.region), Field<float>(parent.region)};
    HWY_DYNAMIC_DISPATCH(measure_parents)(style, sea_level, parent, bequest);

    const Region above = parent_region(region);
    relief::Land child(region);
    Field<float> offsets(region);
    interpolate(Interpolation::four_point, bequest.ground.view(above), region, child.ground.view());
    interpolate(Interpolation::bilinear, parent.runoff.view(above), region, child.runoff.view());
    interpolate(Interpolation::bilinear, bequest.firmness.view(above), region, child.firmness.view());
    interpolate(Interpolation::bilinear, bequest.offsets.view(above), region, offsets.view());
    HWY_DYNAMIC_DISPATCH(displace)
    (relief::roll_dice(style.level.random.fork("offsets"), region), offsets, child.ground);
    return child;
}

}  // namespace tafoni
#endif
