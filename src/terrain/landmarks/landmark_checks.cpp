#include "terrain/landmarks/landmark_checks.h"

#include <tafoni/core/schema.h>

#include "core/fail.h"
#include "geometry/outlines.h"
#include "geometry/polylines.h"

namespace tafoni::terrain {
namespace {

constexpr std::size_t most_landmark_points = 10'000;
/// In metres: the longest line or outline, the longest way between two points of a road, the least and the
/// most across a lake or a hill, and the widest margin of a line.
constexpr double longest_landmark = 200'000;
constexpr double longest_road_leg = 20'000;
constexpr Range landform_sizes = {4, 100'000};
constexpr double widest_line_margin = 1000;
/// The most that a hill's height may be of its breadth.
constexpr double steepest_hill = 2;

void require(bool holds, const Landmark& landmark, std::size_t index, std::string_view complaint) {
    if (!holds) fail(ErrorKind::bad_value, "{} {}", landmark_title(index, landmark.kind), complaint);
}

void check_line(const Landmark& line, std::size_t index) {
    require(line.points.size() >= 2, line, index,
            "needs two different points. Give them as points = [[10, 20], [11, 21]].");
    require(line.margin.value_or(0) <= widest_line_margin, line, index,
            fmt::format("has too wide a margin. Give at most {} m.", widest_line_margin));
    for (std::size_t i = 1; i < line.points.size() && line.kind == LandmarkKind::road; ++i) {
        require(math::distance(line.points[i - 1], line.points[i]) <= longest_road_leg, line, index,
                fmt::format("has over {} m from its point {} to the next. Give more between.",
                            longest_road_leg, i - 1));
    }
}

void check_size(const Landmark& landmark, std::size_t index) {
    const auto [least, most] = std::minmax(landmark.size.width, landmark.size.height);
    require(least >= landform_sizes.low && most <= landform_sizes.high, landmark, index,
            fmt::format("needs a size from {} to {} m.", landform_sizes.low, landform_sizes.high));
}

void check_hill(const Landmark& hill, std::size_t index) {
    check_size(hill, index);
    const double highest = steepest_hill * std::min(hill.size.width, hill.size.height);
    require(
        std::abs(hill.height.value_or(0)) <= highest, hill, index,
        fmt::format("is too steep. Its height counts from the ground: give at most {} m, or a larger size.",
                    highest));
    if (hill.kind != LandmarkKind::volcano) return;
    require(hill.points.empty(), hill, index, "takes no points. Give its centre as at.");
    require(hill.height.value_or(1) > 0, hill, index, "needs a height above 0. For a hollow, use a raise.");
}

}  // namespace

std::string_view name_of(LandmarkKind kind) {
    return Landmark::schema().parameters.front().choices.at(static_cast<std::size_t>(kind));
}

std::string landmark_title(std::size_t index, LandmarkKind kind) {
    return fmt::format("landmarks.{} ({})", index, name_of(kind));
}

std::vector<glm::dvec2> points_of(const Landmark& landmark, std::size_t index) {
    require(landmark.path.value || landmark.path.file.path.empty(), landmark, index,
            "has a path that has not been read. Call read_inputs, or give its points.");
    require(!landmark.path.value || landmark.points.empty(), landmark, index,
            "has both points and a path. Keep one.");
    Line points = landmark.points;
    if (landmark.path.value)
        std::ranges::transform(landmark.path.value->points, std::back_inserter(points), from_above);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

void check_landmark(const Landmark& landmark, std::size_t index) {
    using enum LandmarkKind;
    const Line& points = landmark.points;
    require(landmark.kind == pad || !landmark.patch.value, landmark, index,
            "takes no patch. Only a pad does.");
    require(points.size() <= most_landmark_points &&
                (points.empty() || arc_lengths(points).back() <= longest_landmark),
            landmark, index,
            fmt::format("is too long. Split it into parts of at most {} m and {} points.", longest_landmark,
                        most_landmark_points));
    if (landmark.kind == road || landmark.kind == river) return check_line(landmark, index);
    if (landmark.kind == raise || landmark.kind == volcano) return check_hill(landmark, index);
    if (points.empty()) return landmark.kind == lake ? check_size(landmark, index) : void();
    require(!landmark.patch.value, landmark, index, "has both an outline and a patch. Keep one.");
    require(std::abs(signed_area(points)) >= 1, landmark, index,
            "has an outline with no area. Give three points or more, in order round it.");
}

}  // namespace tafoni::terrain
