// The heights, water and drainage of a rectangle of terrain. Terrain is made in *levels*, each a grid of
// *nodes* with half the spacing of the last. A node drains to one neighbour, its *receiver*. Land is
// *drained* if from every dry node a chain of receivers leads to water without rising.
#pragma once

#include "relief/neighbourhood.h"
#include "relief/node_field.h"

#include <glm/vec2.hpp>

#include <cstdint>

namespace tafoni::relief {

enum Water : std::uint8_t {
    dry,
    /// Part of a river that is wider than a node. Its surface slopes.
    river,
    lake,
    sea,
    /// A depression whose outlet is too narrow for this level to show. No finer level inherits it.
    pond,
};

constexpr bool is_standing(std::uint8_t water) {
    return water >= lake;
}

/// Flags. Nodes with any of them, and wet nodes, are the drainage *network*: the next level keeps their flow
/// paths, and makes its other nodes drain into them.
enum Role : std::uint8_t {
    hillslope = 0,
    /// The node drains `channel_nodes` or more, or did at a coarser level.
    channel = 1,
    /// The node lies on the flow path from a pinned node down to a channel.
    pin_drain = 2,
    /// The node's ground comes from the user's DEM (digital elevation model), and never moves.
    pinned = 4,
};

/// A channel starts where this many nodes drain through one. No node is then more steps than this from the
/// network.
inline constexpr int channel_nodes = 7;

/// Some consecutive passes of an iterative stage.
struct PassRange {
    int first = 0;
    int count = 0;
};

/// `shift_x` and `shift_z` count this many units to a cell (the spacing of the nodes).
inline constexpr float shifts_per_cell = 128;

/// The metres that one unit of `soil` stands for.
inline constexpr float soil_unit = 1.0F / 32;

/// Decodes `LandArrays::soil` to metres, and `LandArrays::sediment` to a fraction.
constexpr float soil_depth(std::int8_t units) {
    return static_cast<float>(units) * soil_unit;
}
constexpr float sediment_cover(std::uint8_t byte) {
    return static_cast<float>(byte) / 255;
}

/// A structure of arrays. `Array` is `NodeField` for land that is being computed, `Grid` for cached land, or
/// a view of either.
template <template <class> class Array>
struct LandArrays {
    Region region;        ///< The rectangle of nodes. The arrays cover it row by row.
    Array<float> ground;  ///< The height in metres of the solid ground, also under water.
    /// The water level at wet nodes, and the ground at dry ones.
    Array<float> surface;
    /// The drainage area in square metres, accumulated along receivers.
    Array<float> area;
    /// The flow accumulation in nodes, by multiple flow directions. It drives erosion.
    Array<float> runoff;
    /// How much new detail the ground takes: about 1 on bedrock, and 0 on valley floors.
    Array<float> firmness;
    /// The depth of loose ground over the bedrock, in units of `soil_unit`. Where it is negative, the rock
    /// is bare and stands that far above the loose ground around it.
    Array<std::int8_t> soil;
    /// How far the ground is fresh, bare sediment (scree, gravel or sand), from 0 to 255.
    Array<std::uint8_t> sediment;
    /// The offset from the node to the centre line of its channel. See `shifts_per_cell`.
    Array<std::int8_t> shift_x;
    Array<std::int8_t> shift_z;
    /// The direction of the neighbour that the node drains to.
    Array<Direction> receiver;
    /// A `Water`.
    Array<std::uint8_t> water;
    /// `Role` flags.
    Array<std::uint8_t> role;

    static constexpr std::size_t node_bytes = 5 * sizeof(float) + 7;

    [[nodiscard]] std::size_t bytes() const { return node_bytes * region.size(); }
};

/// Land that the refinement stages can work on.
struct LandGrid : LandArrays<NodeField> {
    /// Makes every node a dry hillslope with no receiver. The float arrays are left unset.
    explicit LandGrid(const Region& nodes, const Neighbourhood& neighbours = eight_neighbours);

    /// The difference from a node's index to that of its neighbour in `direction`. 0 for `nowhere`.
    [[nodiscard]] int offset(int direction) const { return offsets[direction]; }
    /// The node that this one drains to, or itself if there is none.
    [[nodiscard]] int receiver_of(int node) const { return node + offset(receiver[node]); }
    /// Where the channel passes through the node's cell, in cells from the node.
    [[nodiscard]] glm::vec2 channel_offset(int node) const {
        return glm::vec2(shift_x[node], shift_z[node]) / shifts_per_cell;
    }
    [[nodiscard]] bool in_network(int node) const { return (role[node] | water[node]) != 0; }

    Neighbourhood neighbourhood;
    std::array<int, nowhere + 1> offsets{};
};

template <class T>
using ConstView = GridView<const T>;
using LandView = LandArrays<ConstView>;

/// A compact copy for tile caches, without the padding that `NodeField` has for SIMD reads.
struct CachedLand : LandArrays<Grid> {
    explicit CachedLand(const LandView& land);
};

/// The nodes of `land` that lie in `part`.
template <template <class> class Array>
LandView view_of(const LandArrays<Array>& land, const Region& part) {
    const Region both = overlap(land.region, part);
    if (both.size() == 0) return {both};
    const auto cut = [&](const auto& array) { return part_of(array.view(), land.region, both); };
    return {both,
            cut(land.ground),
            cut(land.surface),
            cut(land.area),
            cut(land.runoff),
            cut(land.firmness),
            cut(land.soil),
            cut(land.sediment),
            cut(land.shift_x),
            cut(land.shift_z),
            cut(land.receiver),
            cut(land.water),
            cut(land.role)};
}

/// Copies every array of `from` to the same nodes of `to`. `from` must lie within `to`, or be empty.
void copy_into(const LandView& from, LandGrid& to);

}  // namespace tafoni::relief
