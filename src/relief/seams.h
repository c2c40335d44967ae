// Land that no one rectangle can hold, such as a sphere's, is made in several *charts*. Each node has one
// owner, and only the owner's result counts. Other charts hold *ghosts* of it, which are copied anew after
// every step that their neighbours depend on.
#pragma once

#include "relief/conditions.h"
#include "relief/land.h"
#include "relief/level.h"

#include <span>

namespace tafoni::relief {

/// What each direction of one chart is called in another.
using Compass = std::array<Direction, nowhere + 1>;

struct Ghost {
    int node;
    /// The owner's place among the charts, and the node there.
    std::size_t owner;
    int source;
    Compass compass;
};

struct Chart {
    const Level& level;
    const Conditions& conditions;
    const Land& parent;
    Land& child;
    std::span<const Ghost> ghosts;
};

/// Refreshes the ghosts in the field that `field_of(index of a chart)` returns.
template <class FieldOf>
void mend(std::span<const Chart> charts, const FieldOf& field_of) {
    for (std::size_t i = 0; i < charts.size(); ++i) {
        auto& field = field_of(i);
        for (const Ghost& ghost : charts[i].ghosts) field[ghost.node] = field_of(ghost.owner)[ghost.source];
    }
}

/// Refreshes them in all of the children's fields.
void mend_land(std::span<const Chart> charts);

/// Gives `to` a copy of a node of another chart, whose fields `at(field)` reads.
template <class From, class At>
void copy_node(const From& from, const At& at, const Compass& compass, Land& to, int node) {
    to.ground[node] = at(from.ground);
    to.surface[node] = at(from.surface);
    to.area[node] = at(from.area);
    to.runoff[node] = at(from.runoff);
    to.firmness[node] = at(from.firmness);
    to.water[node] = at(from.water);
    to.role[node] = at(from.role);
    to.receiver[node] = compass[at(from.receiver)];
    const Step east = steps[compass[direction_of(1, 0)]];
    const Step south = steps[compass[direction_of(0, 1)]];
    const auto shift = [&](int per_x, int per_z) {
        return static_cast<std::int8_t>(
            std::clamp(per_x * at(from.shift_x) + per_z * at(from.shift_z), -127, 127));
    };
    to.shift_x[node] = shift(east.x, south.x);
    to.shift_z[node] = shift(east.z, south.z);
}

}  // namespace tafoni::relief
