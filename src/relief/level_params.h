// The parameters that the stages of one refinement level read. A *level* is a grid of nodes with half the
// spacing of the level above it.
#pragma once

#include <tafoni/core/random.h>

#include "core/math.h"

#include <cmath>

namespace tafoni::relief {

/// Hydraulic geometry: the sizes of rivers and their valleys, from their drainage area. Lengths are in
/// metres.
struct RiverSizes {
    /// Channels with a smaller drainage area, in square metres, are dry.
    float min_area = 0;
    /// The half-widths of the water and of the valley floor at a drainage area of 1 km². Both scale with
    /// `growth`.
    float water_half_width = 0;
    float floor_half_width = 0;

    /// The factor by which widths grow with the drainage area in m²: (area / 1 km²)^(7/16). That exponent is
    /// near the one measured on real rivers, and needs only square roots.
    [[nodiscard]] static float growth(float area) {
        const float root = std::sqrt(area * 1e-6F);
        return root / std::sqrt(std::sqrt(std::sqrt(root)));
    }
    /// The inverse of `growth`.
    [[nodiscard]] static float area_at(double growth) {
        return static_cast<float>(1e6 * math::pow(growth, 16.0 / 7));
    }
    [[nodiscard]] float half_width(float area) const {
        return area < min_area ? 0 : water_half_width * growth(area);
    }
    [[nodiscard]] static float depth(float half_width) { return 0.4F * std::sqrt(half_width); }
};

/// How one level is made from the level above.
struct LevelParams {
    Random random;
    /// How many coarser levels there are.
    int depth = 0;
    /// Metres between nodes.
    float cell = 1;
    /// The minimum drop from a dry node to the neighbour that it drains to, in metres. It must be large
    /// enough not to vanish when added to a float height.
    float min_drop = 0;

    int erosion_passes = 0;
    /// Each erosion pass lowers a node by incision * sqrt(runoff) * drop, where runoff is the number of nodes
    /// that drain through it and drop is its steepest descent to a neighbour.
    float incision = 0;
    /// How fast the ground creeps downhill, which rounds crests.
    float creep = 0;
    /// The slope, as rise over run, above which ground slides.
    float talus = 1;
    /// How dry channels get their height: at 0 they keep the coarser level's bed and cut it into the new
    /// ground, and at 1 they follow the new ground.
    float looseness = 0;
    /// Passes in which beds may rise with the debris that buries them, before those that settle them.
    int aggradation_passes = 0;
    /// Passes after those, in which beds may sink with ground that waves or ice have cut away.
    int undercutting_passes = 0;
    /// The sideways jitter of dry channels, as a fraction of that of small rivers.
    float dry_jitter = 1;
    /// The probability that each square of `lake_plot_size` nodes a side gets a lake.
    float lake_probability = 0;
    /// A new lake floods the valley upstream of its outlet, up to this many times the height of the outlet's
    /// banks.
    float lake_depth = 1;
    /// The smallest drainage area, in square metres, of a channel that may get a lake or a drowned mouth.
    float min_lake_area = 0;
    /// The probability that a channel's mouth is drowned by the lake or sea that it enters.
    float inlet_probability = 0;

    /// The slope of the walls of the ravines that dry channels cut, as a fraction of the channel's own.
    float ravine_walls = 0;
    /// From 0 to 1: how far those channels clear away the ground that stands above their beds.
    float ravine_clearing = 0;

    /// From 0 to 1: how far this level carves valleys into glacial troughs.
    float trough_weight = 0;
    float landform_scale = 1;  ///< Shrinks those troughs.
    /// The metres by which this level lifts the land above its large rivers.
    float plateau_lift = 0;
    /// The metres by which this level sinks the land, towards the sea at `sea_level`.
    float subsidence = 0;
    float sea_level = 0;

    RiverSizes rivers;
    /// Scales the bends of rivers, with their bars and cut banks. At 0 they zigzag, and have even banks.
    float meanders = 0;
    /// Places the bars. It is the same at every level, since several levels carve each river.
    Random bar_random = Random(0);
    /// The distance in nodes between the samples of the user's DEM (digital elevation model), whose heights
    /// are *pinned*: kept exactly. 0 unless the level is finer than a DEM.
    int pin_spacing = 0;
    /// How many nodes of the level above this level's strokes and cones read around it.
    int sculpting_margin = 0;
    /// If false, hillslopes get no receivers or drainage areas, and no finer level can be made from the land.
    bool routes_flow = true;
};

}  // namespace tafoni::relief
