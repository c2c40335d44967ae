#pragma once

#include <tafoni/core/random.h>

#include <cmath>

namespace tafoni::relief {

/// How large rivers and their valleys are, from the area that they drain. Lengths are in metres.
struct RiverSizes {
    /// Smaller channels are dry.
    float least_area = 0;
    /// Half-widths for each unit of `growth`.
    float water = 0;
    float floor = 0;

    /// Area in km² to the power 7/16, about the exponent that surveys of rivers find, from square roots
    /// alone.
    [[nodiscard]] static float growth(float area) {
        const float root = std::sqrt(area * 1e-6F);
        return root / std::sqrt(std::sqrt(std::sqrt(root)));
    }
    [[nodiscard]] float half_width(float area) const { return area < least_area ? 0 : water * growth(area); }
    [[nodiscard]] static float depth(float half_width) { return 0.4F * std::sqrt(half_width); }
};

/// How one level is made from the level above.
struct Level {
    Random random;
    /// How many levels lie above.
    int depth = 0;
    /// Metres between nodes.
    float cell = 1;
    /// The least that dry ground falls from a node to the next, in metres. It must survive rounding.
    float least_drop = 0;

    int erosion_passes = 0;
    /// In each pass a node sinks by this share of its drop, times the root of its runoff.
    float incision = 0;
    /// How fast the ground creeps downhill, which rounds crests.
    float creep = 0;
    /// Steeper slopes slide.
    float talus = 1;
    /// How far dry channels follow the new ground in place of cutting their old bed into it, from 0 to 1.
    float looseness = 0;
    /// How far dry channels are jostled, as a share of how far small rivers are.
    float dry_winding = 1;
    /// The share of places that get a lake.
    float lake_chance = 0;
    /// A lake takes the land up to this many times the height of its outlet's banks.
    float lake_depth = 1;
    /// A channel that drains fewer square metres fills no lake, and has cut no valley for the sea to drown.
    float least_lake_area = 0;
    /// The share of channels whose mouths are drowned by the lake or sea that they enter.
    float inlet_chance = 0;

    RiverSizes rivers;
    /// Nodes from one pinned node to the next. 0 where there are none.
    int pin_spacing = 0;
};

}  // namespace tafoni::relief
