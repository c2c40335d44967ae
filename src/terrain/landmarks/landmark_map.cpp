#include "terrain/landmarks/landmark_map.h"

#include "geometry/outlines.h"
#include "terrain/landmarks/placed_landmark.h"

namespace tafoni::terrain {

Landmarks::Indices LandmarkMap::shown(const Rectangle& area, const Sampling& sampling) const {
    return landmarks_ ? landmarks_->shown(chart_.bounds(area), sampling) : Landmarks::Indices();
}

void LandmarkMap::prepare(const Rectangle& area, double spacing, const Context& context) const {
    if (landmarks_) landmarks_->prepare(chart_.bounds(area), {spacing, false}, context);
}

std::vector<glm::dvec3> LandmarkMap::points_near(Extent<int> size, const PositionOf& position_of,
                                                 const Sampling& sampling) const {
    std::vector<glm::dvec3> points;
    if (shown({position_of(0, 0), position_of(size.width - 1, size.height - 1)}, sampling).empty())
        return points;
    points.reserve(static_cast<std::size_t>(size.width) * size.height);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column)
            points.push_back(chart_.point(position_of(column, row)));
    }
    return points;
}

void LandmarkMap::shape(GridView<float> heights, GridView<relief::WaterSample> water,
                        const PositionOf& position_of, double spacing) const {
    const Sampling sampling = {spacing, water.data != nullptr};
    const std::vector<glm::dvec3> points =
        points_near({heights.width, heights.height}, position_of, sampling);
    if (!points.empty()) landmarks_->shape(points, heights, water, spacing);
}

Grid<CoverMark> LandmarkMap::marks(Extent<int> size, const PositionOf& position_of, double spacing,
                                   MarkDetail detail) const {
    const std::vector<glm::dvec3> points = points_near(size, position_of, {spacing, false});
    if (points.empty()) return {};
    Grid<CoverMark> marks(size.width, size.height, {});
    landmarks_->mark(points, marks, spacing, detail);
    return marks;
}

bool LandmarkMap::is_reserved(const glm::dvec2& position, double radius) const {
    return landmarks_ && landmarks_->is_reserved(chart_.point(position), radius);
}

void LandmarkMap::add_line(Reach line, std::size_t index, const Rectangle& area,
                           std::vector<Reach>& lines) const {
    line = across_charts(std::move(line), all()[index].chart, chart_);
    for (RiverPoint& point : line) point.landmark = static_cast<int>(index) + 1;
    const auto is_kept = [&](const RiverPoint& from, const RiverPoint& to) {
        return contains(area, from_above(from.position)) && contains(area, from_above(to.position)) &&
               !(relief::is_standing(from.joins) && relief::is_standing(to.joins));
    };
    add_kept_runs(line, is_kept, lines);
}

std::vector<Reach> LandmarkMap::with_streams(std::vector<Reach> reaches, const Rectangle& area,
                                             double spacing) const {
    for (const std::size_t index : shown(area, {spacing, true})) {
        const PlacedLandmark& placed = all()[index];
        if (placed.params.kind == LandmarkKind::river)
            add_line(all().form(index)->plan().spline, index, area, reaches);
        if (!placed.drainage_shows_at(spacing)) continue;
        const Drainage& drainage = all().drainage(index);
        reaches = drainage.undiverted(reaches, chart_, placed.chart, spacing);
        for (Reach& stream : drainage.streams()) add_line(std::move(stream), index, area, reaches);
    }
    return reaches;
}

std::vector<Reach> LandmarkMap::dry_lines(const Rectangle& area, double spacing) const {
    std::vector<Reach> lines;
    for (const std::size_t index : shown(area, {spacing, false})) {
        if (all()[index].params.kind != LandmarkKind::river)
            add_line(all().form(index)->plan().spline, index, area, lines);
    }
    return lines;
}

std::vector<LandmarkReport> LandmarkMap::reports(const Rectangle& area, double spacing) const {
    Landmarks::Indices indices = shown(area, {spacing, false});
    std::ranges::sort(indices);
    std::vector<LandmarkReport> reports;
    for (const std::size_t index : indices) reports.push_back(all().report(index, spacing));
    return reports;
}

}  // namespace tafoni::terrain
