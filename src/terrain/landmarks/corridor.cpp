#include "terrain/landmarks/corridor.h"

#include "terrain/landmarks/spot.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::terrain {
namespace {

/// Within this many metres of the strip, a bank gives way to the strip's own height.
constexpr double verge_width = 1.5;

/// Banks follow the chords of this many segments.
constexpr std::size_t bank_stride = 3;
/// The cells reach this many metres beyond the margin.
constexpr double least_indexed_reach = 6;

Station station_between(const Station& from, const Station& to, double along) {
    return {math::mix(from.position, to.position, along), math::mix(from.height, to.height, along),
            math::mix(from.half_width, to.half_width, along), math::mix(from.cut_slope, to.cut_slope, along),
            math::mix(from.fill_slope, to.fill_slope, along)};
}

Rectangle bounds_between(const Station& from, const Station& to) {
    return grown({glm::min(from.position, to.position), glm::max(from.position, to.position)},
                 std::max(from.half_width, to.half_width));
}

}  // namespace

Corridor::Corridor(std::vector<Station> stations, double margin)
    : stations_(std::move(stations)),
      margin_(margin),
      cell_size_(std::max(4 + margin / 5, stations_.front().half_width)) {
    assert(stations_.size() >= 2);
    std::vector<Rectangle> bounds;
    for (std::size_t i = 1; i < stations_.size(); ++i)
        bounds.push_back(bounds_between(stations_[i - 1], stations_[i]));
    segments_ = RectangleTree(bounds);
    bounds_ = stretches(INFINITY).front();
    fill_cells();
}

Corridor::CellKey Corridor::key_of(const glm::dvec2& position) const {
    return {static_cast<std::int64_t>(std::floor(position.x / cell_size_)),
            static_cast<std::int64_t>(std::floor(position.y / cell_size_))};
}

void Corridor::fill_cells() {
    for (const Rectangle& stretch : stretches(2 * cell_size_)) {
        const auto [west, north] = key_of(stretch.low - least_indexed_reach);
        const auto [east, south] = key_of(stretch.high + least_indexed_reach);
        for (std::int64_t x = west; x <= east; ++x) {
            for (std::int64_t z = north; z <= south; ++z) cells_.try_emplace({x, z});
        }
    }
    const double half_diagonal = 0.71 * cell_size_;
    for (auto& [key, cell] : cells_) {
        const glm::dvec2 centre = (glm::dvec2(key.first, key.second) + 0.5) * cell_size_;
        const std::vector<std::size_t> near =
            segments_.overlapping(grown({centre, centre}, cell_size_ + margin_ + least_indexed_reach));
        const double least = near.empty() ? 0 : foot_among(near, centre)->distance;
        for (const std::size_t i : near) {
            const double distance =
                std::sqrt(foot_on(stations_[i].position, stations_[i + 1].position, centre).squared_distance);
            if (distance <= least + 2 * half_diagonal) cell.nearest.push_back(i);
            const std::size_t run = i - i % bank_stride;
            if (distance <= cell_size_ + margin_ + stations_[i].half_width &&
                (cell.banked.empty() || cell.banked.back() != run))
                cell.banked.push_back(run);
        }
    }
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

std::optional<Corridor::Foot> Corridor::foot_among(std::span<const std::size_t> segments,
                                                   const glm::dvec2& position) const {
    if (segments.empty()) return std::nullopt;
    std::pair<std::size_t, SegmentFoot> nearest = {0, {0, INFINITY}};
    for (const std::size_t i : segments) {
        const SegmentFoot foot = foot_on(stations_[i].position, stations_[i + 1].position, position);
        if (foot.squared_distance < nearest.second.squared_distance) nearest = {i, foot};
    }
    const auto& [segment, foot] = nearest;
    return Foot{station_between(stations_[segment], stations_[segment + 1], foot.along), segment,
                std::sqrt(foot.squared_distance)};
}

std::optional<Corridor::Foot> Corridor::Cursor::foot(const glm::dvec2& position) {
    if (const CellKey key = corridor_.key_of(position); std::exchange(key_, key) != key) {
        const auto found = corridor_.cells_.find(key);
        cell_ = found == corridor_.cells_.end() ? nullptr : &found->second;
    }
    std::optional<Foot> foot = cell_ ? corridor_.foot_among(cell_->nearest, position) : std::nullopt;
    const double indexed_reach = corridor_.margin_ + least_indexed_reach;
    if (reach_ > indexed_reach && (!foot || foot->beyond_edge() > indexed_reach))
        foot = corridor_.foot_among(corridor_.segments_.overlapping(grown({position, position}, reach_)),
                                    position);
    return foot && foot->beyond_edge() <= reach_ ? foot : std::nullopt;
}

double Corridor::Cursor::banked(const Foot& foot, const glm::dvec2& position, double ground) const {
    if (foot.beyond_edge() <= 0) return foot.station.height;
    if (foot.beyond_edge() >= corridor_.margin_) return ground;
    const std::vector<Station>& stations = corridor_.stations_;
    std::optional<double> unevenness;
    double deepest_cut = 0;
    double highest_fill = 0;
    for (const std::size_t i : cell_->banked) {
        const Station& next = stations[std::min(i + bank_stride, stations.size() - 1)];
        const auto [along, squared_distance] = foot_on(stations[i].position, next.position, position);
        const Station station = station_between(stations[i], next, along);
        const double slope = ground > station.height ? station.cut_slope : station.fill_slope;
        // A chord may pass nearer than the line does.
        const double distance =
            std::max(std::sqrt(squared_distance) - station.half_width, foot.beyond_edge());
        if (distance >= corridor_.margin_ || Bank{slope, corridor_.margin_, least_bank_unevenness}.climb(
                                                 distance) >= std::abs(ground - station.height))
            continue;
        if (!unevenness) unevenness = bank_unevenness(position);
        const double change =
            Bank{slope, corridor_.margin_, *unevenness}.height(station.height, ground, distance) - ground;
        deepest_cut = std::min(deepest_cut, change);
        highest_fill = std::max(highest_fill, change);
    }
    // Where one stretch cuts and another fills, they meet in between.
    const double verge = std::min(verge_width, corridor_.margin_);
    return math::mix(ground + deepest_cut + highest_fill, foot.station.height,
                     math::smoothstep(verge, 0.0, foot.beyond_edge()));
}

}  // namespace tafoni::terrain
