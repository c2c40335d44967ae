#include "relief/mantle.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/mantle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::GroundStyle;
using relief::Mantle;

/// The soil's depth changes from full to none over this range of slopes.
constexpr float thinning_slopes = 0.35F;
/// Crags start at the first of these exposures, and are full at the second.
constexpr float min_crag_exposure = 0.6F;
constexpr float full_crag_exposure = 1;

/// The gradient's components along the grid's axes, and the mean height of the neighbours above the node. All
/// are in metres.
struct LocalShape {
    Floats rise_x;
    Floats rise_z;
    Floats concavity;
};

template <class Neighbours>
HWY_INLINE LocalShape shape_at(Neighbours stencil, const float* ground) {
    const auto across = [&](int direction) HWY_ATTR {
        return stencil.at(ground, direction) - stencil.at(ground, direction + 1);
    };
    Floats concavity = splat(0);
    for (int direction = 0; direction < Neighbours::straight; ++direction)
        concavity += stencil.at(ground, direction) - load(ground);
    concavity *= splat(1.0F / Neighbours::straight);
    if constexpr (Neighbours::count == relief::six_neighbours.count) {
        // The least-squares plane through the six neighbours.
        const Floats excess = (across(4) - across(0) - across(2)) * splat(1.0F / 3);
        return {(across(0) + excess) * splat(0.5F), (across(2) + excess) * splat(0.5F), concavity};
    }
    return {across(0) * splat(0.5F), across(2) * splat(0.5F), concavity};
}

template <class Neighbours>
void measure_each_slope(Neighbours stencil, const GroundStyle& style, const LandGrid& parent,
                        relief::Slopes& slopes) {
    const relief::SoilStyle soil_style = style.soil;
    const Floats per_cell = splat(0.5F / style.cell);
    // The inverse of the grid's metric turns a gradient into a direction.
    const float shear = parent.neighbourhood.shear / 2;
    const Floats descent = splat(-1 / (1 - shear * shear)) * per_cell;
    const int size = parent.region.size();
    for (int i = 0; i < size; i += lanes) {
        const LocalShape shape = shape_at(stencil, &parent.ground[i]);
        const Floats downhill_x = (shape.rise_x - splat(shear) * shape.rise_z) * descent;
        const Floats downhill_z = (shape.rise_z - splat(shear) * shape.rise_x) * descent;
        const Floats slope =
            hn::Sqrt(hn::Abs(downhill_x * shape.rise_x + downhill_z * shape.rise_z) * per_cell);
        store(downhill_x, &slopes.downhill_x[i]);
        store(downhill_z, &slopes.downhill_z[i]);
        store(slope, &slopes.slope[i]);

        // *Exposure* is the slope, and more on firm or convex ground.
        const Floats firmness = hn::Min(load(&parent.firmness[i]), splat(2));
        const Floats exposure = slope + splat(0.3F) * (firmness - splat(1)) -
                                splat(0.5F) * clamp(shape.concavity * per_cell, -0.2F, 0.2F);
        const Floats sediment = hn::ConvertTo(floats, load_bytes(&parent.sediment[i])) * splat(1.0F / 255);
        const Floats held =
            splat(soil_style.depth) *
            clamp((splat(soil_style.critical_slope) - exposure) * splat(1 / thinning_slopes), -1, 1);
        const Floats settled = mix(held, splat(relief::sediment_depth), sediment);
        store(mix(load_soil(parent, i), settled, splat(soil_style.relaxation)), &slopes.mantle.soil[i]);
        store(sediment, &slopes.mantle.sediment[i]);
        // A crag needs a steep hillside, and not only a steep node, or flecks of rock would dot the ground.
        const float* ground = &parent.ground[i];
        const Floats wide_x = load(ground + 2) - load(ground - 2);
        const Floats wide_z = load(ground + 2 * stencil.stride) - load(ground - 2 * stencil.stride);
        const Floats wide_rise = wide_x * wide_x + wide_z * wide_z - splat(2 * shear) * wide_x * wide_z;
        const Floats wide_slope =
            hn::Sqrt(hn::Abs(wide_rise) * splat(1 / (16 * (1 - shear * shear)))) * per_cell;
        const Floats cragginess =
            smoothstep(min_crag_exposure, full_crag_exposure, hn::Min(exposure, wide_slope + splat(0.05F))) *
            (splat(1) - sediment);
        store(hn::IfThenElseZero(equals(load_bytes(&parent.water[i]), relief::dry), cragginess),
              &slopes.cragginess[i]);
    }
}

}  // namespace

void measure_slopes_kernel(const GroundStyle& style, const LandGrid& parent, relief::Slopes& slopes) {
    TAFONI_WITH_STENCIL(parent, measure_each_slope, style, parent, slopes);
}

void expose_bedrock_kernel(const NodeField<float>& relief, float under_soil, Mantle& mantle, LandGrid& land) {
    const int size = relief.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats soil = load(&mantle.soil[i]);
        // The heights of the two surfaces, relative to the ground as it was.
        const Floats rock = load(&relief[i]) - hn::Max(soil, splat(0));
        const Floats loose = load(&relief[i]) * splat(under_soil) + hn::Min(soil, splat(0));
        store(load(&land.ground[i]) + hn::Max(rock, loose), &land.ground[i]);
        store(loose - rock, &mantle.soil[i]);
    }
}

void store_mantle_kernel(const Mantle& mantle, LandGrid& land) {
    const hn::Rebind<std::int8_t, decltype(ints)> signed_bytes;
    const int size = land.region.size();
    for (int i = 0; i < size; i += lanes) {
        const Ints soil =
            hn::NearestInt(clamp(load(&mantle.soil[i]) * splat(1 / relief::soil_unit), -127, 127));
        hn::StoreU(hn::DemoteTo(signed_bytes, soil), signed_bytes, &land.soil[i]);
        store_bytes(hn::NearestInt(load(&mantle.sediment[i]) * splat(255)), &land.sediment[i]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(measure_slopes_kernel);
HWY_EXPORT(expose_bedrock_kernel);
HWY_EXPORT(store_mantle_kernel);

relief::Slopes relief::measure_slopes(const GroundStyle& style, const LandGrid& parent) {
    const auto field = [&] { return NodeField<float>(parent.region); };
    Slopes slopes = {field(), field(), field(), field(), {field(), field()}};
    HWY_DYNAMIC_DISPATCH(measure_slopes_kernel)(style, parent, slopes);
    return slopes;
}

void relief::expose_bedrock(const NodeField<float>& relief, float under_soil, Mantle& mantle,
                            LandGrid& land) {
    HWY_DYNAMIC_DISPATCH(expose_bedrock_kernel)(relief, under_soil, mantle, land);
}

void relief::store_mantle(const Mantle& mantle, LandGrid& land) {
    HWY_DYNAMIC_DISPATCH(store_mantle_kernel)(mantle, land);
}

}  // namespace tafoni
#endif
