// A road: a level strip along its route, with cuts and fills. Streams pass under it, as through culverts.
#include "geometry/outlines.h"
#include "terrain/landmarks/corridor.h"
#include "terrain/landmarks/kinds.h"
#include "terrain/landmarks/road_profile.h"
#include "terrain/landmarks/road_route.h"

namespace tafoni::terrain {
namespace {

/// The automatic margin is the least of these, and more by this many metres for each of the deepest cut.
constexpr Range road_margins = {14, 60};
constexpr double road_margin_per_cut = 2.5;
/// The metres of level grass on each side.
constexpr double widest_shoulder = 0.8;
/// The slopes of the banks on a plain. A hillside steepens them, or they would never meet it.
constexpr double road_cut_slope = 1.0;
constexpr double road_fill_slope = 0.75;
constexpr double bank_slope_per_hillside = 2.6;
/// Beside a stream the fill is a wall, so that it does not bury the water.
constexpr double headwall_slope = 8;

std::vector<Station> road_stations(const Landmark& road, double shoulder, std::span<const Spot> bed,
                                   const std::vector<double>& hillsides) {
    const std::vector<double> heights = road_profile(road, bed);
    std::vector<double> streams(bed.size());
    std::ranges::transform(bed, streams.begin(),
                           [](const Spot& spot) { return spot.water.kind == relief::river ? 1 : 0; });
    streams = smoothed(streams, 8);
    std::vector<Station> stations;
    for (std::size_t i = 0; i < bed.size(); ++i) {
        const double steepening = bank_slope_per_hillside * hillsides[i];
        stations.push_back({bed[i].position, heights[i], road.width / 2 + shoulder,
                            road_cut_slope + steepening,
                            road_fill_slope + steepening + headwall_slope * std::min(8 * streams[i], 1.0)});
    }
    return stations;
}

class Road final : public Form {
public:
    Road(std::vector<Station> stations, double shoulder, FormPlan plan)
        : corridor_(std::move(stations), plan.margin - shoulder), shoulder_(shoulder) {
        plan_ = std::move(plan);
        plan_.areas = corridor_.stretches(std::max(160.0, 4 * plan_.margin));
        for (const Station& station : corridor_.stations()) {
            plan_.spline.push_back({on_ground(station.position, station.height), 0,
                                    static_cast<float>(2 * (station.half_width - shoulder))});
        }
    }

    void shape(std::span<Spot> spots, const Sampling& /*sampling*/) const override {
        Corridor::Cursor cursor(corridor_, corridor_.margin());
        for (Spot& spot : spots) {
            const std::optional<Corridor::Foot> foot =
                spot.is_paved ? std::nullopt : cursor.foot(spot.position);
            if (!foot) continue;
            const double height = cursor.banked(*foot, spot.position, spot.height);
            if (const double beyond = foot->beyond_edge(); beyond > 0) {
                spot.excavate(height, std::abs(height - foot->station.height) / beyond,
                              0.9 * math::smoothstep(3.0, 0.0, beyond));
                continue;
            }
            spot.regrade(height, 1);
            spot.cover_with_soil(1);
            spot.drain();
            spot.is_paved = true;
        }
    }

    void mark(std::span<CoverMark> marks, double spacing) const override {
        const EdgeDistance from_edge = edge_distance(spacing + 1);
        const double width = plan_.spline.front().width;
        // Grass creeps in along the edges.
        const double blur = std::max(spacing, 0.6);
        for (CoverMark& mark : marks) {
            const double distance = from_edge(mark.position);
            if (distance > blur) continue;
            const double ragged = distance + 0.7 * (bank_unevenness(mark.position * 7.0) - 1);
            const double cover = std::clamp(0.5 - ragged / blur, 0.0, std::min(1.5 * width / spacing, 1.0));
            mark.road = std::max(mark.road, static_cast<float>(cover));
        }
    }

    [[nodiscard]] EdgeDistance edge_distance(double reach) const override {
        return [from_shoulder = corridor_.edge_distance(reach), this](const glm::dvec2& position) {
            return from_shoulder(position) + shoulder_;
        };
    }

private:
    Corridor corridor_;  ///< Its strip is the road and its shoulders.
    double shoulder_;
};

}  // namespace

Rectangle road_bounds(const Landmark& road) {
    Loop corners;
    for (std::size_t i = 1; i < road.points.size(); ++i) {
        const auto [low, high] = road_leg_bounds(road.points[i - 1], road.points[i]);
        corners.insert(corners.end(), {low, high});
    }
    return grown(bounds_of({&corners, 1}), road.width + road.margin.value_or(road_margins.high));
}

SharedForm plan_road(const Landmark& road, const BaseGround& base_ground) {
    const double step = std::max(road.width / 3, 2.0);
    const Line line = evenly_spaced(smoothed(evenly_spaced(road_route(road, base_ground), step), 10), step);
    BaseGroundProbe probe(base_ground, 1.4 * step);
    FormPlan plan = {.is_line = true};
    std::vector<double> hillsides;
    for (const glm::dvec2& point : line) {
        const auto [spot, gradient] = probe.sample_with_gradient(point);
        plan.bed.push_back(spot);
        hillsides.push_back(std::min(math::length(gradient), 1.5));
    }
    const double shoulder = std::min(widest_shoulder, road.margin.value_or(INFINITY) / 2);
    std::vector<Station> stations = road_stations(road, shoulder, plan.bed, smoothed(hillsides, 60));
    double deepest = 0;
    for (std::size_t i = 0; i < line.size(); ++i)
        deepest = std::max(deepest, std::abs(stations[i].height - plan.bed[i].height));
    plan.margin = road.margin.value_or(
        std::ceil(std::min(road_margins.low + road_margin_per_cut * deepest, road_margins.high)));
    return std::make_shared<Road>(std::move(stations), shoulder, std::move(plan));
}

}  // namespace tafoni::terrain
