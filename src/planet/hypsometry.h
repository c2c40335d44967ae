// Heights by rank, so that exactly the share of the area that is asked for lies under the sea.
#pragma once

#include "planet/globe.h"

#include <algorithm>

namespace tafoni::planet {

/// For any value, the share of a globe's area that lies lower.
class Ranking {
public:
    explicit Ranking(const Globe& globe);

    [[nodiscard]] float share_below(float value) const {
        const float place = std::clamp((value - lowest_) * bins_per_unit_, 0.0F, float{bins - 1});
        const auto bin = static_cast<std::size_t>(place);
        return shares_[bin] + (shares_[bin + 1] - shares_[bin]) * (place - static_cast<float>(bin));
    }
    [[nodiscard]] float value_above(double share) const;

private:
    static constexpr int bins = 1 << 14;

    float lowest_;
    float bins_per_unit_;
    /// Below the start of each bin.
    std::vector<float> shares_;
};

/// Earth's heights in metres. `inland` runs from -1 in the deepest sea, through 0 at the coast, to 1 on the
/// thickest crust. The other two are as in `Tectonics`.
inline float height_of(float inland, float belt, float seabed) {
    const auto ramp = [](float from, float to, float x) {
        const float t = std::min(std::max((x - from) * (1 / (to - from)), 0.0F), 1.0F);
        return t * t * (3 - 2 * t);
    };
    const float out = -inland;
    const float shelf = 2 + std::min(2200 * out, 160.0F);
    const float depth =
        shelf + ramp(0.05F, 0.24F, out) * (3300 - 2300 * seabed) + 1900 * out * ramp(0, 0.2F, out);
    const float plain = 2 + inland * (330 + 750 * inland * inland * inland);
    return inland > 0 ? plain + 4900 * belt * ramp(-0.05F, 0.33F, inland) : -std::max(depth, shelf);
}

/// The share of the area that is sea between the vertices, less that of the vertices. The sea falls away more
/// steeply than land rises, so coasts lie nearer to the dry ones.
double hidden_sea(const Globe& heights);

/// Moves all heights so that `ocean` of the area lies below 0.
void level_sea(Globe& heights, double ocean);

}  // namespace tafoni::planet
