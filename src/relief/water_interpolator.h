// Decides whether a sample point between the nodes of a terrain grid is under water. Terrain and planets
// share this shoreline test.
#pragma once

#include "relief/land_grid.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace tafoni::relief {

/// The water surface height of a dry sample.
inline constexpr float no_water = std::numeric_limits<float>::quiet_NaN();

/// Interpolates the water surface from the wet corners of a sample's cell. The shoreline is where that
/// surface meets the ground, so it stays smooth however close the samples are.
class WaterInterpolator {
public:
    struct Result {
        Water kind;
        /// The water's height in metres, which is never below the ground.
        float surface;
    };

    /// Adds a corner with its bilinear or barycentric weight. Dry corners are ignored.
    void add_corner(Water kind, float surface, float weight) {
        if (kind == dry || weight == 0) return;
        if (nearest_.kind == dry || weight > nearest_weight_) {
            nearest_ = {kind, surface};
            nearest_weight_ = weight;
        }
        wet_weight_ += weight;
        weighted_surface_ += weight * surface;
    }

    /// The water that covers a sample whose height is `ground`, if any. Lakes and seas stay level, so they
    /// take the nearest wet corner's surface. Rivers slope, so they take the weighted mean.
    [[nodiscard]] std::optional<Result> water_over(float ground) const {
        if (nearest_.kind == dry) return std::nullopt;
        const float surface = is_standing(nearest_.kind) ? nearest_.surface : weighted_surface_ / wet_weight_;
        if (ground > surface + (wet_weight_ > 0.999F ? islet_tolerance : 0)) return std::nullopt;
        return Result{nearest_.kind, std::max(surface, ground)};
    }

private:
    /// Where all corners are wet, interpolation or a finer level may lift a shallow bed this many metres
    /// above the water without making an islet.
    static constexpr float islet_tolerance = 0.25F;

    Result nearest_ = {dry, 0};  ///< The wet corner with the largest weight.
    float nearest_weight_ = 0;
    float wet_weight_ = 0;  ///< The sum of the wet corners' weights.
    float weighted_surface_ = 0;
};

}  // namespace tafoni::relief
