// A stream's bed and banks, for a `river` and for the water that goes round a landmark or leaves it.
#pragma once

#include "terrain/landmarks/corridor.h"
#include "terrain/landmarks/form.h"

namespace tafoni::terrain {

/// The highest water levels along a line that always fall, and stay at or under `ceilings` unless `floors`
/// forbids it.
std::vector<double> falling_levels(std::span<const glm::dvec2> line, std::span<const double> ceilings,
                                   std::span<const double> floors);

/// The point of a river of that width, at its water's surface.
RiverPoint river_point(const glm::dvec2& position, double level, double width);

/// What a channel holds.
enum class Flow { water, dry };

class Channel {
public:
    /// A bank stands this many metres above the water, so a level must be that far under the ground.
    static constexpr double freeboard = 0.3;

    Channel(Reach course, double margin, Flow flow);

    void shape(std::span<Spot> spots, const Sampling& sampling) const;
    /// From the water's edge.
    [[nodiscard]] EdgeDistance edge_distance(double reach) const;

    [[nodiscard]] const Reach& course() const { return course_; }
    [[nodiscard]] Flow flow() const { return flow_; }
    [[nodiscard]] const Corridor& corridor() const { return corridor_; }

private:
    void fill(Spot& spot, const Corridor::Foot& foot, double spacing) const;

    Reach course_;
    Flow flow_;
    double shore_;       ///< The metres from the water's edge to the top of its bank.
    Corridor corridor_;  ///< Its strip is the water and both shores, at the height of the banks.
};

}  // namespace tafoni::terrain
