#include "relief/rough_ground.h"

#include "relief/dice.h"
#include "relief/refine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/rough_ground.cpp"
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

/// The lie of the ground across one cell.
struct Form {
    Floats rise;
    Floats bend;
    Floats convexity;
};

template <class Neighbours>
HWY_INLINE Form form_at(Neighbours around, const float* ground) {
    const Floats twice = load(ground) + load(ground);
    Form form = {splat(0), splat(0), splat(0)};
#pragma GCC unroll 3
    for (int direction = 0; direction < Neighbours::straight; direction += 2) {
        const Floats ahead = around.at(ground, direction);
        const Floats behind = around.at(ground, direction + 1);
        const Floats curve = twice - (ahead + behind);
        form = {form.rise + (ahead - behind) * (ahead - behind), form.bend + hn::Abs(curve),
                form.convexity + curve};
    }
    // Three axes measure the same ground half as much again as two do.
    const Floats per_axes = splat(4.0F / Neighbours::straight);
    return {hn::Sqrt(form.rise * per_axes) * splat(0.5F), form.bend * per_axes, form.convexity * per_axes};
}

template <class Neighbours>
void measure(Neighbours around, const relief::LevelStyle& style, float sea_level, const Land& parent,
             relief::Bequest& bequest) {
    const relief::Roughening rough = style.roughening;
    const int size = parent.region.size();

    const Floats most_rise = splat(steepest_slope * 2 * style.level.cell);
    const float per_outcrop_rise = 1 / (outcrop_slope * 2 * style.level.cell);
    for (int i = 0; i < size; i += lanes) {
        const float* ground = &parent.ground[i];
        const Form form = form_at(around, ground);
        const Floats rise = hn::Min(form.rise, most_rise);
        const Floats bend = hn::Min(form.bend, most_rise);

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
            hn::Max(form.convexity, splat(0)) * splat(rough.sharpening / 4) * hn::Min(firmness, splat(1));
        store(load(ground) + hn::IfThenElseZero(is_dry, crest), &bequest.ground[i]);
    }
}

}  // namespace

void measure_parents(const relief::LevelStyle& style, float sea_level, const Land& parent,
                     relief::Bequest& bequest) {
    TAFONI_AROUND(parent, measure, style, sea_level, parent, bequest);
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

relief::Land relief::rough_ground(const LevelStyle& style, float sea_level, const relief::Land& parent,
                                  const Region& region) {
    Bequest bequest = {Field<float>(parent.region), Field<float>(parent.region), Field<float>(parent.region)};
    HWY_DYNAMIC_DISPATCH(measure_parents)(style, sea_level, parent, bequest);

    const Region above = parent_region(region);
    Land child(region, parent.neighbourhood);
    const bool on_triangles = parent.neighbourhood.count == six.count;
    const Interpolation smooth = on_triangles ? Interpolation::butterfly : Interpolation::four_point;
    const Interpolation plain = on_triangles ? Interpolation::linear : Interpolation::bilinear;
    Field<float> offsets(region);
    interpolate(smooth, bequest.ground.view(above), region, child.ground.view());
    interpolate(plain, parent.runoff.view(above), region, child.runoff.view());
    interpolate(plain, bequest.firmness.view(above), region, child.firmness.view());
    interpolate(plain, bequest.offsets.view(above), region, offsets.view());
    HWY_DYNAMIC_DISPATCH(displace)
    (relief::roll_dice(style.level.random.fork("offsets"), region), offsets, child.ground);
    return child;
}

}  // namespace tafoni
#endif
