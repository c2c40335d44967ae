// What is known of each node of one level. Land is *drained* if from every dry node a chain of receivers
// leads to water without rising.
#pragma once

#include "relief/field.h"
#include "relief/neighbourhood.h"

#include <cstdint>

namespace tafoni::relief {

enum Water : std::uint8_t {
    dry,
    /// Part of a river that is wider than a node. Its surface slopes.
    river,
    lake,
    sea,
    /// A hollow whose way out is too narrow for this level to show. No finer level inherits it.
    pond,
};

constexpr bool is_standing(std::uint8_t water) {
    return water >= lake;
}

/// Flags. Nodes with any of them, and wet nodes, are the *skeleton*: the next level keeps their drainage, and
/// hangs the rest of its nodes from them.
enum Role : std::uint8_t {
    hillside = 0,
    /// It gathers `channel_nodes` or more, or did at a coarser level.
    channel = 1,
    /// It lies on the way from a pinned node down to a channel.
    guard = 2,
    /// Its ground is the user's, and never moves.
    pinned = 4,
};

/// So many nodes' rain makes a channel. No node is then more steps than this from the skeleton.
inline constexpr int channel_nodes = 7;

/// Some of a stage's passes, in order.
struct Passes {
    int first = 0;
    int count = 0;
};

/// A channel's shift is counted in these parts of a cell.
inline constexpr float shifts_per_cell = 128;

/// `Array` is `Field` for land that is being worked on, `Grid` for land that is kept, or a view of either.
template <template <class> class Array>
struct LandOf {
    Region region;
    Array<float> ground;
    /// The water where there is any, and otherwise the ground.
    Array<float> surface;
    /// Square metres that drain through the node along receivers.
    Array<float> area;
    /// Nodes that drain through it when each shares its rain among all lower neighbours. Erosion follows
    /// this.
    Array<float> runoff;
    /// How much new detail the ground takes: about 1 on bedrock, and 0 on valley floors.
    Array<float> firmness;
    /// Where within the node's cell its channel passes.
    Array<std::int8_t> shift_x;
    Array<std::int8_t> shift_z;
    Array<Direction> receiver;
    Array<std::uint8_t> water;
    Array<std::uint8_t> role;

    static constexpr std::size_t node_bytes = 5 * sizeof(float) + 5;

    [[nodiscard]] std::size_t bytes() const { return node_bytes * region.size(); }
};

struct Land : LandOf<Field> {
    /// Dry hillside with no receivers. The floats are left unset.
    explicit Land(const Region& where, const Neighbourhood& touching = eight);

    /// From a node's index to its neighbour's. 0 for `nowhere`.
    [[nodiscard]] int offset(int direction) const { return offsets[direction]; }
    /// The node that this one drains to, or itself if there is none.
    [[nodiscard]] int receiver_of(int node) const { return node + offset(receiver[node]); }
    [[nodiscard]] bool in_skeleton(int node) const { return (role[node] | water[node]) != 0; }

    Neighbourhood neighbourhood;
    std::array<int, nowhere + 1> offsets{};
};

template <class T>
using ConstView = GridView<const T>;
using LandView = LandOf<ConstView>;

struct KeptLand : LandOf<Grid> {
    explicit KeptLand(const LandView& land);
};

/// The nodes of `land` that lie in `part`.
template <template <class> class Array>
LandView view_of(const LandOf<Array>& land, const Region& part) {
    const Region both = overlap(land.region, part);
    if (both.size() == 0) return {both};
    const auto cut = [&](const auto& array) { return part_of(array.view(), land.region, both); };
    return {both,
            cut(land.ground),
            cut(land.surface),
            cut(land.area),
            cut(land.runoff),
            cut(land.firmness),
            cut(land.shift_x),
            cut(land.shift_z),
            cut(land.receiver),
            cut(land.water),
            cut(land.role)};
}

/// `from` must lie within `to`, or be empty.
void copy_into(const LandView& from, Land& to);

}  // namespace tafoni::relief
