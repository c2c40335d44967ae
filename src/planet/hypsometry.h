// Hypsometry: assigns heights by area-weighted rank, so that exactly the requested fraction of the area lies
// under the sea.
#pragma once

#include "core/math.h"
#include "planet/sphere_grid.h"

namespace tafoni::planet {

/// The area-weighted cumulative distribution of a grid's values, from a histogram.
class AreaCdf {
public:
    explicit AreaCdf(const SphereGrid& grid);

    /// The fraction of the sphere's area whose value is below `value`.
    [[nodiscard]] float fraction_below(float value) const {
        const float position = math::clamp((value - lowest_) * bins_per_unit_, 0.0F, float{bins - 1});
        const auto bin = static_cast<int>(position);
        return fractions_[bin] +
               (fractions_[bin + 1] - fractions_[bin]) * (position - static_cast<float>(bin));
    }
    /// The inverse of `fraction_below`.
    [[nodiscard]] float quantile(double fraction) const;

private:
    static constexpr int bins = 1 << 14;

    float lowest_;  ///< The value at the start of the first histogram bin.
    float bins_per_unit_;
    /// The fraction of the area below the start of each bin.
    std::vector<float> fractions_;
};

/// An Earth-like hypsometric curve, in metres. `inland` runs from -1 in the deepest sea, through 0 at the
/// coast, to 1 on the thickest crust. `belt` is 1 on the crest of the greatest mountain ranges, and 0 away
/// from any. `seabed` is positive on mid-ocean ridges and negative in trenches.
inline float hypsometric_height(float inland, float belt, float seabed) {
    const auto smooth_step = [](float from, float to, float x) {
        const float t = math::min(math::max((x - from) * (1 / (to - from)), 0.0F), 1.0F);
        return t * t * (3 - 2 * t);
    };
    // The depth at sea is a shelf up to about 160 m deep, plus the continental slope, plus a deepening abyss.
    // The height on land is a gently rising plain, plus up to 4900 m of mountains.
    const float offshore = -inland;
    const float shelf = 2 + math::min(2200 * offshore, 160.0F);
    const float depth = shelf + smooth_step(0.05F, 0.24F, offshore) * (3300 - 2300 * seabed) +
                        1900 * offshore * smooth_step(0, 0.2F, offshore);
    const float plain = 2 + inland * (330 + 750 * inland * inland * inland);
    return inland > 0 ? plain + 4900 * belt * smooth_step(-0.05F, 0.33F, inland) : -math::max(depth, shelf);
}

/// Counting the vertices below 0 underestimates the sea, because the seabed falls more steeply than land
/// rises, and coasts lie nearer to the dry vertices. Returns the fraction of the sphere to add to that count.
double sea_fraction_correction(const SphereGrid& heights);

/// Shifts all heights so that the fraction `ocean` of the area lies below 0.
void set_sea_level(SphereGrid& heights, double ocean);

}  // namespace tafoni::planet
