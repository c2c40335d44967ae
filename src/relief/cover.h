// What covers the ground, which biomes, material weights and colours all follow.
#pragma once

#include "core/four.h"

namespace tafoni::relief {

/// A ramp that is up to `spread` longer at each end.
constexpr auto broad_ramp(float from, float to, float spread, const auto& site, auto x) {
    return four::ramp(from - spread * site.breadth, to + spread * site.breadth, x);
}

/// Layers from the top down, each as the share that it hides of what lies beneath.
template <class Real>
struct Cover {
    Real snow;
    Real rock;
    Real beach;
    Real trees;
    Real grass;
    /// Rain over what the warmth could evaporate.
    Real moisture;
    Real warmth;
};

/// `Sites` is a `Site`, or has its members for four.
template <class Sites, class Real = decltype(Sites::slope)>
Cover<Real> cover_of(const Sites& site) {
    using namespace four;
    const Real warmth = site.temperature - 1.6F * site.shade + 0.7F * site.patches + 0.35F * site.speckle;
    const Real hollow = min(max(-site.convexity, -0.5F), 0.5F);
    const Real gathering = 1 + 0.5F * site.silt + 0.5F * hollow + 0.2F * site.shade + 0.16F * site.patches;
    const Real moisture = site.rainfall * gathering / (280 + 40 * max(site.temperature, 0.0F));
    const Real verdure = ramp(0.1F, 0.6F, moisture + 0.06F * site.speckle) * ramp(-2.5F, 1.5F, warmth);

    // Roots hold steeper ground than bare soil does.
    const Real steepness = site.slope - 0.35F * hollow + 0.07F * site.speckle + 0.06F * site.patches;
    const Real rock =
        max(ramp(0.0F, 0.26F, steepness - mix(0.26F, mix(0.55F, 0.8F, ramp(0.0F, 6.0F, warmth)), verdure)),
            ramp(0.5F, -2.5F, warmth) * ramp(0.1F, 0.4F, site.slope));
    // Woods keep to the slopes, and leave clearings and the valley floors to grass.
    const Real woodiness = min(moisture, 0.9F + 0.2F * moisture) + 0.3F * site.patches +
                           0.13F * site.speckle + 0.3F * ramp(0.0F, 0.35F, site.slope) - 0.35F * site.silt +
                           0.3F * site.wildness * ramp(0.55F, 1.3F, moisture);
    return {.snow = broad_ramp(-1.6F, -3.0F, -0.6F, site, warmth - 3 * hollow) *
                    ramp(1.05F, 0.72F, steepness) * ramp(20.0F, 150.0F, site.rainfall),
            .rock = rock,
            .beach = ramp(1.8F, 0.8F,
                          site.altitude - 14 * site.slope + 0.5F * site.speckle + 0.7F * site.patches) *
                     ramp(0.7F, 0.4F, site.slope) * (1 - site.breadth),
            .trees = broad_ramp(1.08F, 1.24F, 0.36F, site, woodiness) *
                     broad_ramp(3.0F, 4.2F, 1.2F, site, warmth + 0.8F * site.speckle),
            .grass = verdure,
            .moisture = moisture,
            .warmth = warmth};
}

template <class Real>
Real needle_share(const Cover<Real>& cover) {
    return four::ramp(9.5F, 6.5F, cover.warmth);
}

}  // namespace tafoni::relief
