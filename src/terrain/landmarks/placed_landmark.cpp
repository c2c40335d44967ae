#include "terrain/landmarks/placed_landmark.h"

#include "core/fail.h"
#include "geometry/outlines.h"
#include "terrain/landmarks/kinds.h"
#include "terrain/landmarks/landmark_checks.h"
#include "terrain/landmarks/landmarks.h"
#include "terrain/landmarks/planning.h"

namespace tafoni::terrain {
namespace {

/// A landmark shows from this many samples across, and its drainage from this many across its margins.
constexpr double least_landmark_samples = 1.5;
constexpr double least_drainage_samples = 10;

int phase_of(const Landmark& landmark) {
    using enum LandmarkKind;
    // A blended pad is exact whatever other pads lie under it.
    if (landmark.kind == pad) return landmark.natural ? 3 : 4;
    return landmark.kind == lake ? 1 : landmark.kind == river ? 2 : landmark.kind == road ? 5 : 0;
}

Rectangle widest_bounds(const Landmark& landmark) {
    // In the order of `LandmarkKind`.
    constexpr std::array bounds = {pad_bounds,  road_bounds, river_bounds,
                                   lake_bounds, hill_bounds, hill_bounds};
    return bounds.at(static_cast<std::size_t>(landmark.kind))(landmark);
}

}  // namespace

PlacedLandmark::PlacedLandmark(const Landmark& given, std::size_t index, const NaturalLand& land)
    : params(given), phase(phase_of(given)), draft(draft_of), planned(planned_form), drainage(drainage_of) {
    params.points = points_of(given, index);
    chart = land.chart_around(params.points.empty() ? params.at : params.points.front());
    params.at = chart.position(land.point_at(params.at));
    for (glm::dvec2& point : params.points) point = chart.position(land.point_at(point));
    check_landmark(params, index);

    const Rectangle drawn = params.points.empty() ? Rectangle() : bounds_of({&params.points, 1});
    extent = math::distance(drawn.low, drawn.high) +
             (params.points.empty() || is_hill() ? std::max(params.size.width, params.size.height) : 0);
    const Rectangle bounds = widest_bounds(params);
    const bool spills = params.kind == LandmarkKind::river || params.kind == LandmarkKind::lake;
    ground_bounds = chart.bounds(bounds);
    water_bounds = chart.bounds(grown(bounds, spills ? longest_runnel : 0));
}

bool PlacedLandmark::shows_at(double spacing) const {
    return params.kind == LandmarkKind::pad || extent >= least_landmark_samples * spacing;
}

bool PlacedLandmark::drainage_shows_at(double spacing) const {
    return !is_blended_pad() &&
           ground_bounds.size().x + ground_bounds.size().z >= 2 * least_drainage_samples * spacing &&
           shows_at(spacing);
}

std::vector<Box> PlacedLandmark::boxes_of(std::span<const Rectangle> areas) const {
    std::vector<Box> boxes(areas.size());
    std::ranges::transform(areas, boxes.begin(), [&](const Rectangle& area) { return chart.bounds(area); });
    return boxes;
}

std::vector<Box> PlacedLandmark::anchors() const {
    if (is_hill() || is_blended_pad()) return {};
    Line points = params.points.empty() ? Line{params.at} : params.points;
    // A pad stands above the water at its edge too.
    for (int i = 0; i < 9 && params.kind == LandmarkKind::pad && params.points.empty(); ++i) {
        const glm::dvec2 side = glm::dvec2(glm::ivec2(i % 3, i / 3) - 1) / 2.0;
        points.push_back(
            LandmarkAxes(params).position(side * glm::dvec2(params.size.width, params.size.height)));
    }
    std::vector<Rectangle> areas;
    for (const glm::dvec2& point : points) areas.push_back({point, point});
    return boxes_of(areas);
}

bool any_overlap(std::span<const Box> some, std::span<const Box> others) {
    return std::ranges::any_of(some, [&](const Box& one) {
        return std::ranges::any_of(others, [&](const Box& other) { return one.overlaps(other); });
    });
}

std::string diagnostic_text(const LandmarkRef& landmark, const Diagnostic& diagnostic) {
    const PlacedLandmark& placed = landmark.world[landmark.index];
    return fmt::format(
        "{} {} near {}. {}", landmark_title(landmark.index, placed.params.kind), diagnostic.problem,
        landmark.world.land().place_text(placed.chart.point(diagnostic.place)), diagnostic.remedy);
}

}  // namespace tafoni::terrain
