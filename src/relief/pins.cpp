#include "relief/pins.h"

#include "core/math.h"
#include "relief/flag_scan.h"

#include <array>
#include <cassert>

namespace tafoni::relief {
namespace {

/// A smooth bump that is 1 at a pin and 0 at the next pin or at `pin_radius`.
class PinFalloff {
public:
    PinFalloff(const LevelParams& level, int stride)
        : radius_(std::min(level.pin_spacing, pin_radius)), stride_(stride) {
        for (int i = 0; i < radius_; ++i) weights_[i] = math::smoothstep<float>(radius_, 0, i);
    }

    /// Adds the bump, scaled by `height`, to a row-major array. `pin` points to the pin's element.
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

std::vector<Pin> inherit_pins(const LandGrid& parent, const LandGrid& child) {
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

PinWeights::PinWeights(const LevelParams& level, const std::vector<Pin>& pins, const Region& region) {
    if (pins.empty()) return;
    NodeField<float>& weights = weights_.emplace(region, 0);
    const PinFalloff falloff(level, region.width);
    for (const Pin& pin : pins) falloff.add(1, &weights[pin.node]);
}

void fit_to_pins(const LevelParams& level, const std::vector<Pin>& pins, TargetHeights& targets,
                 LandGrid& land) {
    if (pins.empty()) return;
    NodeField<float> corrections(land.region, 0);
    const PinFalloff falloff(level, land.region.width);
    for (const auto& [node, height] : pins) {
        if (land.water[node] == dry) falloff.add(height - targets.heights[node], &corrections[node]);
    }
    for (int node = 0; node < corrections.size(); ++node)
        targets.heights[node] += targets.mobility[node] * corrections[node];
    // A pin's own target is its present surface, so that later stages leave it there.
    for (const auto& [node, height] : pins) {
        targets.heights[node] = land.surface[node];
        land.ground[node] = height;
    }
}

void mark_pin_drains(LandGrid& land) {
    mark_pin_drains(land, land.region);
}

void mark_pin_drains(LandGrid& land, const Region& band) {
    assert(band.x == land.region.x && band.width == land.region.width);
    const int first = land.region.index(band.x, band.z);
    for_each_flagged(&land.role[first], band.size(), pinned, [&](int pin) {
        int node = first + pin;
        while (node >= 0 && node < land.region.size() && (land.role[node] & (channel | pin_drain)) == 0 &&
               land.water[node] == dry) {
            land.role[node] |= pin_drain;
            node = land.receiver_of(node);
        }
    });
}

}  // namespace tafoni::relief
