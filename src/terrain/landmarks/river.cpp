// A river that follows the user's line. Its water never rises, so it cuts through whatever stands in its way.
#include "core/noise.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "terrain/landmarks/channel.h"
#include "terrain/landmarks/kinds.h"

#include <fmt/format.h>

namespace tafoni::terrain {
namespace {

/// In metres: the deepest gorge and the highest embankment that a river is given.
constexpr double deepest_gorge = 80;
constexpr double highest_aqueduct = 8;
/// The automatic margin is the least of these, and more by this many metres for each of the deepest cut.
constexpr Range river_margins = {30, 160};
constexpr double river_margin_per_cut = 2.2;
/// In metres: the bank that a river digs, whatever holds the ground there.
constexpr double river_bank_width = 5;
/// In widths: the farthest that bends take it from the user's line, and their wavelength.
constexpr double bend_amplitude = 1.6;
constexpr double bend_wavelength = 11;

double widest_river_margin(const Landmark& river) {
    return river.margin.value_or(river_margins.high + 2 * river.width);
}

/// The farthest in metres that the middle line strays from the user's. The margin counts from that one.
double river_stray(const Landmark& river) {
    return std::min(bend_amplitude * river.width, widest_river_margin(river) / 3);
}

/// Bends depend on the line alone, so that no other control moves them. They die away at the user's points.
Line winding_line(const Landmark& river, double step) {
    const Random random(Seed("river bends"));
    Line line;
    double along = 0;
    for (std::size_t leg = 1; leg < river.points.size(); ++leg) {
        const std::span ends = std::span(river.points).subspan(leg - 1, 2);
        const double length = math::distance(ends[0], ends[1]);
        const glm::dvec2 aside = glm::dvec2(ends[0].y - ends[1].y, ends[1].x - ends[0].x) / length;
        const double amplitude = std::min(0.8 * river_stray(river), 0.08 * length);
        for (const glm::dvec2& point : evenly_spaced(ends, step)) {
            const double from_start = math::distance(ends[0], point);
            const double phase = (along + from_start) / (bend_wavelength * river.width);
            const double swing =
                math::sin(2 * math::pi * (phase + 0.6 * gradient_noise(random, phase * 0.7, 0.4))) *
                (0.72 + 0.28 * gradient_noise(random, phase * 0.9, 7.3));
            const double freedom =
                math::smoothstep(0.0, 3 * river.width, std::min(from_start, length - from_start));
            line.push_back(point + aside * (amplitude * swing * freedom));
        }
        along += length;
    }
    const double rounding = 0.4 * river_stray(river) / step;
    return smoothed(evenly_spaced(line, step), static_cast<int>(2 * rounding * rounding));
}

/// The lowest ground to which the river's end can spill within its margin.
double outfall_level(const Landmark& river, BaseGroundProbe& probe) {
    constexpr int directions = 32;
    const double radius =
        river.width / 2 + std::min(widest_river_margin(river), river_margins.low) + probe.spacing();
    double lowest = INFINITY;
    for (const glm::dvec2& offset : ellipse_loop(glm::dvec2(radius), directions)) {
        const Spot spot = probe.at(river.points.back() + offset);
        lowest = std::min<double>(lowest, spot.visible_height());
    }
    return lowest;
}

std::array<glm::dvec2, 2> banks_at(const Line& line, std::size_t i, double width) {
    const glm::dvec2 step = line[std::min(i + 1, line.size() - 1)] - line[std::max<std::size_t>(i, 1) - 1];
    const glm::dvec2 aside =
        glm::dvec2(-step.y, step.x) * ((0.6 * width + river_bank_width) / std::max(math::length(step), 1e-9));
    return {line[i] - aside, line[i] + aside};
}

/// The `spots` along the line, but where a lake lies by the bank, that lake: a lower river would cut into it.
std::vector<Spot> ruling_spots(const Line& line, std::vector<Spot> spots, double width,
                               BaseGroundProbe& probe) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        Spot& ruling = spots[i];
        for (const glm::dvec2& position : banks_at(line, i, width)) {
            const Spot bank = probe.at(position);
            if (bank.is_lake_bed && bank.is_wet() && !ruling.is_lake_bed) ruling = bank;
        }
    }
    return spots;
}

std::vector<double> river_levels(const Landmark& river, const Line& line, std::span<const Spot> bed,
                                 BaseGroundProbe& probe) {
    std::vector<double> ceilings;
    std::vector<double> floors;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Spot& spot = bed[i];
        ceilings.push_back(spot.is_wet() ? spot.water.surface : spot.height - Channel::freeboard);
        floors.push_back(relief::is_standing(spot.water.kind) ? spot.water.surface : -INFINITY);
    }
    floors.back() = bed.back().is_wet() ? bed.back().water.surface : outfall_level(river, probe) + 0.05;
    std::vector<double> levels = falling_levels(line, ceilings, floors);
    // Smoothing only lowers, so the water stays under its banks.
    const std::vector<double> smooth = smoothed(levels, 6);
    std::ranges::transform(levels, smooth, ceilings.begin(),
                           [](double a, double b) { return std::min(a, b); });
    return falling_levels(line, ceilings, floors);
}

/// The depth of the deepest cut. Throws if that, or an embankment, is too much.
double checked_cut(std::span<const Spot> bed, std::span<const double> levels) {
    std::vector<double> cuts(levels.size());
    std::ranges::transform(bed, levels, cuts.begin(),
                           [](const Spot& spot, double level) { return spot.visible_height() - level; });
    const auto [fill, cut] = std::ranges::minmax_element(cuts);
    if (*cut > deepest_gorge) {
        throw PlanningError({fmt::format("would have to climb {:.0f} m, or cut as deep,", *cut),
                             bed[cut - cuts.begin()].position,
                             "Lead it round with more points, which run downstream."});
    }
    if (-*fill > highest_aqueduct) {
        throw PlanningError(
            {fmt::format("would have to climb {:.0f} m to its end from the low ground", -*fill),
             bed[fill - cuts.begin()].position, "End it there, or list its points downstream."});
    }
    return std::max(*cut, -*fill);
}

class River final : public Form {
public:
    River(Channel channel, FormPlan plan) : channel_(std::move(channel)) {
        plan_ = std::move(plan);
        plan_.areas = channel_.corridor().stretches(std::max(128.0, 4 * plan_.margin));
        plan_.spline = channel_.course();
        for (std::size_t i = 0; i < plan_.spline.size(); ++i) {
            if (plan_.bed[i].is_lake_bed) plan_.spline[i].joins = plan_.bed[i].water.kind;
        }
    }

    void shape(std::span<Spot> spots, const Sampling& sampling) const override {
        channel_.shape(spots, sampling);
    }
    [[nodiscard]] EdgeDistance edge_distance(double reach) const override {
        return channel_.edge_distance(reach);
    }

private:
    Channel channel_;
};

}  // namespace

Rectangle river_bounds(const Landmark& river) {
    return grown(bounds_of({&river.points, 1}), river.width + widest_river_margin(river));
}

SharedForm plan_river(const Landmark& river, const BaseGround& base_ground) {
    const Random random(Seed("river widths"));
    const double step = std::max(river.width / 2, 2.0);
    const Line line = winding_line(river, step);
    BaseGroundProbe probe(base_ground, std::max(river.width / 3, 2.9));
    FormPlan plan = {.is_line = true};
    for (const glm::dvec2& point : line) plan.bed.push_back(probe.at(point));
    const std::vector<Spot> ruling = ruling_spots(line, plan.bed, river.width, probe);
    const std::vector<double> levels = river_levels(river, line, ruling, probe);
    const double wanted =
        river_margins.low + 2 * river.width + river_margin_per_cut * checked_cut(plan.bed, levels);
    plan.margin = river.margin.value_or(std::ceil(std::min(wanted, widest_river_margin(river))));
    if (!plan.bed.back().is_wet()) plan.outflow = {line.back(), levels.back(), river.width};

    Reach course;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const double narrows =
            gradient_noise(random, static_cast<double>(i) * step / (3.3 * river.width), 0.5);
        course.push_back(river_point(line[i], levels[i], river.width * (1 + 0.18 * narrows)));
        // By a lake that may be dammed, it keeps its levee on the landward side.
        course.back().joins = plan.bed[i].is_lake_bed ? relief::dry : plan.bed[i].water.kind;
    }
    // A landmark that comes to lie by its bank is in its way too.
    for (std::size_t i = 1; i < line.size(); ++i)
        for (const glm::dvec2& bank : banks_at(line, i, river.width)) plan.bed.push_back(probe.at(bank));
    plan.stray = river_stray(river) + 0.1 * river.width;
    const double banks = plan.room();
    return std::make_shared<River>(Channel(std::move(course), banks, Flow::water), std::move(plan));
}

}  // namespace tafoni::terrain
