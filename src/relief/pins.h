// Keeps the user's nodes exactly, without a pimple or a pit to show where they are.
#pragma once

#include "relief/beds.h"
#include "relief/land.h"
#include "relief/level.h"

#include <optional>
#include <vector>

namespace tafoni::relief {

/// A pin moves the nodes that are fewer than this many from it.
inline constexpr int pin_radius = 4;

struct Pin {
    int node;
    float height;
};

/// The children of pinned parents, but for those too near the child region's edge to matter.
std::vector<Pin> inherit_pins(const Land& parent, const Land& child);

/// 1 at each pin, falling smoothly to 0 around it.
class Holds {
public:
    Holds(const Level& level, const std::vector<Pin>& pins, const Region& region);

    [[nodiscard]] float operator[](int node) const { return holds_ ? (*holds_)[node] : 0; }

private:
    std::optional<Field<float>> holds_;
};

/// Bends the wished heights smoothly through the pins, and sets the ground of those under water.
void meet_pins(const Level& level, const std::vector<Pin>& pins, Wishes& wishes, Land& land);

/// Makes a guard of every node on the way from a pin down to a channel or to water, so that the next level
/// cannot dam it.
void post_guards(Land& land);
/// The same for the pins in some whole rows.
void post_guards(Land& land, const Region& band);

}  // namespace tafoni::relief
