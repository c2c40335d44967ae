#include "terrain/landmarks/corridor.h"

#include "terrain/landmarks/spot.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::terrain {
namespace {

/// Within this many metres of the strip, a bank gives way to the strip's own height.
constexpr double verge_width = 1.5;

Rectangle bounds_between(const Station& from, const Station& to) {
    return grown({glm::min(from.position, to.position), glm::max(from.position, to.position)},
                 std::max(from.half_width, to.half_width));
}

}  // namespace

Corridor::Corridor(std::vector<Station> stations, double margin)
    : stations_(std::move(stations)), margin_(margin) {
    assert(stations_.size() >= 2);
    std::vector<Rectangle> bounds;
    for (std::size_t i = 1; i < stations_.size(); ++i)
        bounds.push_back(bounds_between(stations_[i - 1], stations_[i]));
    segments_ = RectangleTree(bounds);
}

std::vector<Rectangle> Corridor::stretches(double length) const {
    std::vector<Rectangle> stretches;
    double covered = 0;
    for (std::size_t i = 1; i < stations_.size(); ++i) {
        const Rectangle part = grown(bounds_between(stations_[i - 1], stations_[i]), margin_);
        if (stretches.empty() || covered >= length) {
            stretches.push_back(part);
            covered = 0;
        }
        stretches.back() = {glm::min(stretches.back().low, part.low),
                            glm::max(stretches.back().high, part.high)};
        covered += math::distance(stations_[i - 1].position, stations_[i].position);
    }
    return stretches;
}

EdgeDistance Corridor::edge_distance(double reach) const {
    return [cursor = Cursor(*this, reach)](const glm::dvec2& position) mutable {
        const std::optional<Foot> foot = cursor.foot(position);
        return foot ? foot->beyond_edge() : INFINITY;
    };
}

Station Corridor::between(std::size_t segment, double along) const {
    const Station& from = stations_[segment];
    const Station& to = stations_[segment + 1];
    return {math::mix(from.position, to.position, along), math::mix(from.height, to.height, along),
            math::mix(from.half_width, to.half_width, along), math::mix(from.cut_slope, to.cut_slope, along),
            math::mix(from.fill_slope, to.fill_slope, along)};
}

std::optional<Corridor::Foot> Corridor::Cursor::foot(const glm::dvec2& position) {
    if (!square_ || !contains(*square_, position)) {
        square_ = grown({position, position}, 4 + reach_ / 4);
        segments_ = corridor_.segments_.overlapping(grown(*square_, reach_));
    }
    const std::vector<Station>& stations = corridor_.stations_;
    std::pair<std::size_t, SegmentFoot> nearest = {0, {0, INFINITY}};
    for (const std::size_t i : segments_) {
        const SegmentFoot foot = foot_on(stations[i].position, stations[i + 1].position, position);
        if (foot.squared_distance < nearest.second.squared_distance) nearest = {i, foot};
    }
    if (segments_.empty()) return std::nullopt;
    const Foot foot = {corridor_.between(nearest.first, nearest.second.along), nearest.first,
                       std::sqrt(nearest.second.squared_distance)};
    return foot.beyond_edge() <= reach_ ? std::optional(foot) : std::nullopt;
}

double Corridor::Cursor::banked(const Foot& foot, const glm::dvec2& position, double ground) const {
    if (foot.beyond_edge() <= 0) return foot.station.height;
    const std::vector<Station>& stations = corridor_.stations_;
    const double unevenness = bank_unevenness(position);
    double deepest_cut = 0;
    double highest_fill = 0;
    for (const std::size_t i : segments_) {
        const auto [along, squared_distance] =
            foot_on(stations[i].position, stations[i + 1].position, position);
        const Station station = corridor_.between(i, along);
        const Bank bank = {ground > station.height ? station.cut_slope : station.fill_slope,
                           corridor_.margin_, unevenness};
        const double change =
            bank.height(station.height, ground, std::sqrt(squared_distance) - station.half_width) - ground;
        deepest_cut = std::min(deepest_cut, change);
        highest_fill = std::max(highest_fill, change);
    }
    // Where one stretch cuts and another fills, they meet in between.
    const double verge = std::min(verge_width, corridor_.margin_);
    return math::mix(ground + deepest_cut + highest_fill, foot.station.height,
                     verge > 0 ? math::smoothstep(verge, 0.0, foot.beyond_edge()) : 0);
}

}  // namespace tafoni::terrain
