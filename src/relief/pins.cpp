#include "relief/pins.h"

#include "core/math.h"
#include "relief/nodes.h"

#include <array>

namespace tafoni::relief {
namespace {

/// A smooth bump that is 1 at a pin and 0 at the next pin or at `pin_radius`.
class Bump {
public:
    Bump(const Level& level, int stride) : radius_(std::min(level.pin_spacing, pin_radius)), stride_(stride) {
        for (int i = 0; i < radius_; ++i) weights_[i] = math::smoothstep<float>(radius_, 0, i);
    }

    void add(float height, float* pin) const {
        for (int z = 1 - radius_; z < radius_; ++z) {
            const float row_height = height * weights_[std::abs(z)];
            for (int x = 1 - radius_; x < radius_; ++x)
                pin[z * stride_ + x] += row_height * weights_[std::abs(x)];
        }
    }

private:
    int radius_;
    int stride_;
    std::array<float, pin_radius> weights_{};
};

}  // namespace

std::vector<Pin> inherit_pins(const Land& parent, const Land& child) {
    std::vector<Pin> pins;
    const Region parents = child.region.grown(-1).halved();
    for (std::int64_t z = parents.z; z <= parents.last_z(); ++z) {
        const int first = parent.region.index(parents.x, z);
        for_each_flagged(&parent.role[first], parents.width, pinned, [&](int i) {
            pins.push_back({child.region.index(2 * (parents.x + i), 2 * z), parent.ground[first + i]});
        });
    }
    return pins;
}

Holds::Holds(const Level& level, const std::vector<Pin>& pins, const Region& region) {
    if (pins.empty()) return;
    Field<float>& holds = holds_.emplace(region, 0);
    const Bump bump(level, region.width);
    for (const Pin& pin : pins) bump.add(1, &holds[pin.node]);
}

void meet_pins(const Level& level, const std::vector<Pin>& pins, Wishes& wishes, Land& land) {
    if (pins.empty()) return;
    Field<float> bends(land.region, 0);
    const Bump bump(level, land.region.width);
    for (const auto& [node, height] : pins) {
        if (land.water[node] == dry) bump.add(height - wishes.heights[node], &bends[node]);
    }
    for (int node = 0; node < bends.size(); ++node)
        wishes.heights[node] += wishes.mobility[node] * bends[node];
    for (const auto& [node, height] : pins) {
        wishes.heights[node] = land.surface[node];
        land.ground[node] = height;
    }
}

void post_guards(Land& land) {
    post_guards(land, land.region);
}

void post_guards(Land& land, const Region& band) {
    const int first = land.region.index(band.x, band.z);
    for_each_flagged(&land.role[first], band.size(), pinned, [&](int pin) {
        int node = first + pin;
        while (node >= 0 && node < land.region.size() && (land.role[node] & (channel | guard)) == 0 &&
               land.water[node] == dry) {
            land.role[node] |= guard;
            node = land.receiver_of(node);
        }
    });
}

}  // namespace tafoni::relief
