// The parameters of a scatter: objects ("stones") strewn over the ground. Each layer is one population, with
// its own size distribution, placement rules and meshes.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/plant/params.h>
#include <tafoni/rock/model.h>

#include <optional>
#include <vector>

namespace tafoni {

/// The smallest and largest diameter of anything scattered, in metres.
inline constexpr Range stone_sizes = {0.005, 200};
/// Metres. As a bound on height or on distance from water, this means no limit.
inline constexpr double no_scatter_limit = 100000;

/// The size distribution. A stone's size is the diameter of its bounding sphere.
struct ScatterSizes {
    Range size = {0.2, 2};    ///< The smallest and largest, in metres.
    double size_slope = 2.5;  ///< N(>size) is proportional to size^-size_slope.
    /// Stones in a hectare: all of them, or those above `reference_size` if it is set.
    double density = 1000;
    std::optional<double> reference_size;  ///< Metres. If set, lowering `size.low` only adds stones.
    double footprint = 1;  ///< The fraction of a stone's size that others keep out of. Less for trees.

    static const Schema& schema();
};

/// Where stones may lie. They thin out towards each limit, and stop at it.
struct ScatterRules {
    Range slope = {0, 35};                                 ///< The ground's slope, in degrees.
    Range height = {-no_scatter_limit, no_scatter_limit};  ///< The ground's height, in metres.
    Range water = {0, no_scatter_limit};                   ///< Metres from the shore, negative in the water.
    std::string biomes;       ///< Allowed biomes, as "forest,conifers", or excluded ones, as "-snow,-ice".
    double patchiness = 0.5;  ///< 0 to 1: how far stones thin out between patches.
    double patch_size = 80;   ///< Metres between patches.
    /// An image of density, from none at black to full at white. On a sphere it is an equirectangular map of
    /// the whole. On the plane, it needs an origin and a size.
    ImageInput mask;
    std::optional<glm::dvec2> mask_origin;    ///< X and Z of the mask's north-west corner, in metres.
    std::optional<Extent<double>> mask_size;  ///< The ground that the mask covers, in metres.

    // The allowed values of the ground's own masks, which docs/materials.md defines.
    Range curvature = {0, 1};
    Range occlusion = {0, 1};
    Range sediment = {0, 1};
    Range wetness = {0, 1};
    Range streams = {0, 1};
    Range canopy = {0, 1};

    static const Schema& schema();
};

/// The stones' meshes, and how they rest on the ground. Nothing here moves a stone sideways.
struct ScatterLook {
    RockKind rock;
    int shapes = 8;                                    ///< Distinct shapes that the rocks share.
    std::vector<int> triangles = {2000, 400, 80, 20};  ///< The budget of each level of detail, finest first.
    int pixels = 512;                                  ///< The width of a rock's textures, or 0 for none.
    /// The user's own mesh, with Y up. If given, it replaces the rocks.
    OpenMeshInput mesh;
    Color tint = {0xff, 0xff, 0xff};  ///< Multiplies colours, but for those of `mesh`'s own.
    double sink = 0.2;                ///< The fraction of a stone's height that is buried.
    double lean = 1;                  ///< From upright (0) to aligned with the slope (1).
    double tumble = 10;               ///< The largest random tilt, in degrees.

    static const Schema& schema();
};

/// One species of a layer of plants, and where it grows. It thins out towards each limit.
struct ScatterPlant {
    PlantKind plant;
    double age = 1;  ///< These three are as in `PlantLife`.
    double crowding = 0;
    PlantState state = PlantState::living;

    /// The share of the ground that it covers under the canopy. Trees make that canopy, and share it in these
    /// proportions.
    double forest_cover = 0.3;
    double open_cover = 0.3;  ///< The share that it covers elsewhere.
    Range temperature = {
        -60, 60};  ///< The year's mean, in degrees Celsius. Trees are stunted near the lower limit.
    Range moisture = {0, 100};                 ///< Rainfall over potential evaporation.
    std::optional<double> max_water_distance;  ///< If set, it grows only within this many metres of water.

    static const Schema& schema();
};

struct ScatterLayer {
    /// The name in placements and meshes. It is hashed into the seed, so that layers differ.
    std::string name = "stones";
    ScatterSizes sizes;
    ScatterRules rules;
    ScatterLook look;
    /// If there are any, the layer is of these plants, whose sizes and numbers follow from their species and
    /// the ground. Its `density` is then the most of any storey: trees, shrubs or herbs. The rest of `sizes`,
    /// and all of `look` but `shapes`, `tint` and `tumble`, do not apply.
    std::vector<ScatterPlant> plants;
    Season season = Season::summer;

    static const Schema& schema();
};

struct ScatterParams {
    Seed seed = 1;
    /// Room goes to larger stones first and, among those of about one size, to earlier layers.
    std::vector<ScatterLayer> layers;

    static const Schema& schema();
};

}  // namespace tafoni
