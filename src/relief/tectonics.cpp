#include "relief/tectonics.h"

#include "core/math.h"

#include <algorithm>
#include <vector>

namespace tafoni::relief {
namespace {

/// Streams shorter than this many steps are lifted with the land.
constexpr float min_canyon_steps = 7;

/// The steps along the longest flow path that ends at each node, up to `canyon_steps`. Water counts as that
/// many.
std::vector<int> stream_lengths(const LandGrid& land) {
    const int size = land.region.size();
    const auto next_of = [&](int node) {
        const int next = land.receiver_of(node);
        return next != node && next >= 0 && next < size ? next : -1;
    };
    std::vector<int> lengths(size);
    for (int source = 0; source < size; ++source) {
        // Each walk stops where a longer one has passed.
        int length = lengths[source] =
            std::max(lengths[source], land.water[source] == dry ? 0 : canyon_steps);
        for (int node = next_of(source); node >= 0; node = next_of(node)) {
            length = std::min(length + 1, canyon_steps);
            if (lengths[node] >= length) break;
            lengths[node] = length;
        }
    }
    return lengths;
}

}  // namespace

void lift_plateau(const LevelParams& level, LandGrid& land) {
    if (level.plateau_lift == 0) return;
    const std::vector<int> lengths = stream_lengths(land);
    for (int node = 0; node < land.region.size(); ++node) {
        const float lift = level.plateau_lift * std::min(static_cast<float>(canyon_steps - lengths[node]) /
                                                             (canyon_steps - min_canyon_steps),
                                                         1.0F);
        land.ground[node] += lift;
        land.surface[node] += lift;
        // What was a valley floor is now a canyon's wall.
        land.firmness[node] = std::max(land.firmness[node], 1.0F);
    }
}

void subside(const LevelParams& level, LandGrid& land) {
    if (level.subsidence == 0) return;
    for (int node = 0; node < land.region.size(); ++node) {
        land.ground[node] -= level.subsidence;
        land.surface[node] -= level.subsidence;
        if (land.surface[node] > level.sea_level) continue;
        land.surface[node] = level.sea_level;
        land.water[node] = sea;
        land.role[node] = hillslope;
        land.receiver[node] = nowhere;
    }
}

}  // namespace tafoni::relief
