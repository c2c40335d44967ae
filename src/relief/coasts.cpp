#include "relief/coasts.h"

#include "core/math.h"
#include "relief/white_noise.h"

#include <algorithm>
#include <cmath>

namespace tafoni::relief {
namespace {

/// The beach rises at `foreshore_slope` to its berm, and then at `backshore_slope`.
constexpr float foreshore_slope = 0.09F;
constexpr float backshore_slope = 0.015F;
constexpr float berm_height = 1.3F;
/// The slope of the sea's floor beside a gentle shore.
constexpr float shelf_slope = 0.05F;
/// The bluff or cliff is this many times as steep as the land was.
constexpr float cliff_steepening = 3.5F;
/// Gentler land is taken to be this steep, or its distance from the shore could not be told from its height.
constexpr float min_coast_slope = 0.025F;
/// The coast is shaped up to this many usual beach widths from the shoreline.
constexpr float coast_reach = 3;
/// Beaches are at their widest on land with the first of these slopes, and only in bays from the second.
constexpr float full_beach_slope = 0.25F;
constexpr float no_beach_slope = 0.7F;

/// A node near the shoreline. Lengths are in metres.
struct CoastPoint {
    float altitude;
    float steepness;
    /// To the shoreline, had the ground kept its slope.
    float distance;
    /// How far inland the waves have cut.
    float retreat;
};

float beach_height(float distance) {
    return std::min(foreshore_slope * distance,
                    berm_height + backshore_slope * (distance - berm_height / foreshore_slope));
}

/// The highest that land may stand: a beach, and then a cliff.
float shore_profile(const CoastPoint& point) {
    return beach_height(point.distance) +
           cliff_steepening * point.steepness * std::max(point.distance - point.retreat, 0.0F);
}

float planed_altitude(const CoastPoint& point, float reach) {
    if (point.altitude < 0) {
        // The shelf has no edge, at which finer levels would overshoot into islets.
        const float shelf = math::mix(shelf_slope, point.steepness, 0.15F) * point.distance;
        return math::mix(point.altitude, std::max(point.altitude, -shelf),
                         math::smoothstep(reach, 0.0F, point.distance));
    }
    // On land that is lower than a beach, waves build one up.
    const float built_up = math::mix(point.altitude, std::max(point.altitude, beach_height(point.distance)),
                                     math::smoothstep(1.5F * point.retreat, point.retreat, point.distance));
    return math::mix(point.altitude, std::min(built_up, shore_profile(point)),
                     math::smoothstep(reach, reach * 2 / 3, point.distance));
}

}  // namespace

void plane_coasts(const GroundStyle& style, float sea_level, const NodeField<float>& slope, Mantle& mantle,
                  LandGrid& child) {
    const NodeField<float> bays = smooth_noise(style.random.fork("bays"), 4, child.region);
    const float reach = coast_reach * style.beach_width;
    for (int node = 0; node < child.region.size(); ++node) {
        const float altitude = child.ground[node] - sea_level;
        const float steepness = std::clamp(slope[node], min_coast_slope, 1.0F);
        if (std::abs(altitude) > reach * steepness) continue;
        const float bay = std::clamp(bays[node], -1.0F, 1.0F);
        const float ruggedness = math::smoothstep(full_beach_slope, no_beach_slope, steepness);
        const float retreat =
            style.beach_width * math::mix(1 + 0.45F * bay, math::smoothstep(0.2F, 0.5F, bay), ruggedness);
        const CoastPoint point = {altitude, steepness, std::abs(altitude) / steepness, retreat};
        child.ground[node] += planed_altitude(point, reach) - altitude;

        const bool is_cliff = altitude >= 0 && point.distance > retreat &&
                              shore_profile(point) < altitude + steepness * style.cell;
        if (is_cliff)
            mantle.soil[node] = math::mix(mantle.soil[node], -1.5F, math::smoothstep(0.2F, 0.4F, steepness));
        // A beach that is narrower than two cells would show as a string of lumps.
        const float sand = math::smoothstep(0.0F, -style.cell, point.distance - retreat) *
                           math::smoothstep(style.cell, 2 * style.cell, retreat);
        mantle.sediment[node] = math::mix(mantle.sediment[node], 1.0F, sand);
        mantle.soil[node] = math::mix(mantle.soil[node], sediment_depth, sand * sand);
        child.firmness[node] =
            math::mix(child.firmness[node], std::min(child.firmness[node], sediment_firmness), sand);
    }
}

}  // namespace tafoni::relief
