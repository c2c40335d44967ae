#include "terrain/landmarks/channel.h"

#include "geometry/outlines.h"
#include "relief/level_params.h"

namespace tafoni::terrain {
namespace {

/// The gentlest fall of a stream.
constexpr double least_stream_slope = 4e-4;
constexpr double stream_cut_slope = 0.9;
constexpr double levee_slope = 0.45;
constexpr double widest_shore = 1.5;  ///< In metres.
/// The width in metres of a natural river that drains 1 km².
constexpr double unit_river_width = 3.2;

/// Marks the points next to those that join other water.
Reach with_wide_junctions(Reach course) {
    constexpr std::ptrdiff_t reach = 3;
    const Reach given = course;
    for (std::ptrdiff_t i = 0; i < std::ssize(given); ++i) {
        for (std::ptrdiff_t j = std::max<std::ptrdiff_t>(i - reach, 0);
             j < std::min(i + reach + 1, std::ssize(given)); ++j) {
            if (given[i].joins != relief::dry && course[j].joins == relief::dry)
                course[j].joins = relief::river;
        }
    }
    return course;
}

std::vector<Station> bank_stations(const Reach& course, double shore) {
    std::vector<Station> stations;
    for (const RiverPoint& point : course) {
        stations.push_back({from_above(point.position), point.position.y + Channel::freeboard,
                            point.width / 2 + shore, stream_cut_slope, levee_slope});
    }
    return stations;
}

}  // namespace

std::vector<double> falling_levels(std::span<const glm::dvec2> line, std::span<const double> ceilings,
                                   std::span<const double> floors) {
    const std::vector<double> lengths = arc_lengths(line);
    const auto fall_before = [&](std::size_t i) {
        return least_stream_slope * (lengths[i] - lengths[i - 1]);
    };
    std::vector<double> levels(ceilings.begin(), ceilings.end());
    for (std::size_t i = 1; i < levels.size(); ++i)
        levels[i] = std::min(levels[i], levels[i - 1] - fall_before(i));
    double floor = -INFINITY;
    for (std::size_t i = levels.size(); i-- > 0;) {
        floor = std::max(floor, floors[i]);
        levels[i] = std::max(levels[i], floor);
        // Standing water is level.
        if (i > 0 && floors[i - 1] != floor) floor += fall_before(i);
    }
    return levels;
}

RiverPoint river_point(const glm::dvec2& position, double level, double width) {
    return {on_ground(position, level), relief::RiverSizes::area_at(width / unit_river_width),
            static_cast<float>(width)};
}

Channel::Channel(Reach course, double margin, Flow flow)
    : course_(with_wide_junctions(std::move(course))),
      flow_(flow),
      shore_(flow == Flow::dry ? 0 : std::min(widest_shore, margin / 2)),
      corridor_(bank_stations(course_, shore_), margin - shore_) {}

void Channel::shape(std::span<Spot> spots, const Sampling& sampling) const {
    Corridor::Cursor cursor(corridor_, std::max(corridor_.margin(), sampling.spacing));
    for (Spot& spot : spots) {
        const std::optional<Corridor::Foot> foot = cursor.foot(spot.position);
        if (!foot) continue;
        const double half_width = foot->station.half_width - shore_;
        const double across = foot->distance / half_width;
        const double level = foot->station.height - freeboard;
        const double beyond = foot->beyond_edge();
        double height = cursor.banked(*foot, spot.position, spot.height);
        if (flow_ == Flow::dry) {
            // A gully, whose bed is at its level. It is dug only where the ground stands in the way.
            height = cursor.banked(*foot, spot.position, spot.height + freeboard) - freeboard;
        } else if (across <= 1) {
            height =
                level - relief::RiverSizes::depth(static_cast<float>(half_width)) * (1 - across * across);
        } else if (beyond <= 0) {
            height = level + freeboard * (1 + beyond / shore_);
        }
        // A levee would dam the water that it joins.
        if (flow_ == Flow::dry || spot.is_lake_bed || course_[foot->segment].joins != relief::dry)
            height = std::min<double>(height, spot.height);
        const double slope = beyond > 0 ? std::abs(height - foot->station.height) / beyond : 0;
        spot.excavate(
            height, slope,
            flow_ == Flow::water && beyond < corridor_.margin() ? math::smoothstep(3.0, 0.0, beyond) : 0);
        if (flow_ == Flow::water && sampling.has_water) fill(spot, *foot, sampling.spacing);
    }
}

void Channel::fill(Spot& spot, const Corridor::Foot& foot, double spacing) const {
    const double width = 2 * (foot.station.half_width - shore_);
    const double level = foot.station.height - freeboard;
    const double gravel =
        foot.beyond_edge() > 1
            ? 0
            : math::smoothstep(0.5, -1.0, foot.beyond_edge() * bank_unevenness(spot.position));
    spot.water.sediment = std::max(spot.water.sediment, static_cast<float>(0.7 * gravel));
    spot.water.firmness *= static_cast<float>(math::smoothstep(0.0, 3.0, foot.beyond_edge()));
    const bool is_on_middle_line = 2 * foot.distance <= least_stream_samples * spacing;
    if (is_on_middle_line) spot.water.area = std::max(spot.water.area, course_[foot.segment].area);
    if (relief::is_standing(spot.water.kind)) return;
    // Without levees it spreads over lower ground, such as the bed of the stream that it leaves.
    const bool spreads = course_[foot.segment].joins != relief::dry && !spot.is_wet();
    if (foot.distance < (spreads ? width : width / 2) && spot.height < level) {
        spot.flood(relief::river, level);
    } else if (is_on_middle_line) {
        spot.flood(relief::river, std::max<double>(level, spot.height));
    } else {
        return;
    }
    if (width < least_stream_samples * spacing)
        spot.water.narrow_river_width = static_cast<float>(std::min(width / spacing, 1.0));
}

EdgeDistance Channel::edge_distance(double reach) const {
    return [from_shore = corridor_.edge_distance(reach), this](const glm::dvec2& position) {
        return from_shore(position) + shore_;
    };
}

}  // namespace tafoni::terrain
