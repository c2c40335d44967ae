// Thins a window's rivers to the points of splines, and meshes those as ribbons.
#include "terrain/rivers.h"

#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "relief/level_params.h"
#include "terrain/water_mesh.h"

#include <algorithm>
#include <array>

namespace tafoni::terrain {
namespace {

/// A spline strays from its river by at most the larger of these fractions of its width and of the spacing.
constexpr double max_stray_in_widths = 0.1;
constexpr double max_stray_in_samples = 0.4;
/// An error of height counts this many times as much, since it moves the water's edge along a gentle bank.
constexpr double height_error_weight = 8;
/// A ribbon is this much wider than its river, so that its edges lie under the banks.
constexpr double ribbon_widening = 1.3;
/// Metres above the water. In the plane of a lake that it enters, a ribbon would flicker, or be traced as
/// black.
constexpr double ribbon_lift = 0.02;
/// A narrower river has no bed in the window's heights, so a ribbon would pass in and out of the ground.
constexpr double min_ribbon_samples = 1.2;

Reach spline_of(const Reach& reach, const Window& window) {
    std::vector<glm::dvec3> course;
    for (const RiverPoint& point : reach)
        course.push_back((point.position - reach.front().position) * glm::dvec3(1, height_error_weight, 1));
    // A ridge is far wider than its bends are.
    const double width = reach.front().area > 0 ? reach.front().width : std::min(reach.front().width, 4.0F);
    const double tolerance = std::max(max_stray_in_widths * width, max_stray_in_samples * window.spacing);
    Reach spline;
    for (const std::size_t i : essential_points(course, tolerance)) spline.push_back(reach[i]);
    return spline;
}

std::vector<Reach> stretches_with_beds(std::span<const Reach> reaches, const Window& window) {
    const auto is_wide = [&](const RiverPoint& point) {
        return point.width >= min_ribbon_samples * window.spacing;
    };
    const auto has_bed = [](const RiverPoint& /*from*/, const RiverPoint& to) { return to.has_bed; };
    std::vector<Reach> stretches;
    // Rivers widen downstream.
    for (const Reach& reach : reaches)
        add_kept_runs(Reach(std::ranges::find_if(reach, is_wide), reach.end()), has_bed, stretches);
    return stretches;
}

/// The horizontal unit vector from one point towards another, or zero if one lies above the other.
glm::dvec2 heading_between(const RiverPoint& from, const RiverPoint& to) {
    const glm::dvec2 step = from_above(to.position - from.position);
    return step == glm::dvec2(0) ? step : math::normalize(step);
}

void add_ribbon(const Reach& spline, const glm::dvec3& origin, Mesh& mesh) {
    double along = 0;
    for (std::size_t i = 0; i < spline.size(); ++i) {
        const RiverPoint& point = spline[i];
        const RiverPoint& before = spline[i > 0 ? i - 1 : i];
        const glm::dvec2 heading = heading_between(before, point) +
                                   heading_between(point, spline[std::min(i + 1, spline.size() - 1)]);
        const glm::dvec2 right = glm::dvec2(-heading.y, heading.x) / std::max(math::length(heading), 1e-9);
        along += math::distance(before.position, point.position) / point.width;
        const auto left = static_cast<std::uint32_t>(mesh.positions.size());
        for (const double across : {0.0, 1.0}) {
            mesh.positions.emplace_back(
                point.position - origin +
                on_ground(right * ((across - 0.5) * ribbon_widening * point.width), ribbon_lift));
            mesh.normals.emplace_back(0, 1, 0);
            mesh.uvs.emplace_back(across, along);
        }
        if (i > 0)
            mesh.triangles.insert(mesh.triangles.end(),
                                  {{left - 2, left - 1, left}, {left, left - 1, left + 1}});
    }
}

}  // namespace

Table river_splines(const Window& window, std::span<const Reach> reaches) {
    const StandardFloatMode mode;
    std::vector<std::int64_t> splines;
    std::vector<std::int64_t> landmarks;
    std::array<std::vector<double>, 5> values;
    for (const Reach& reach : reaches) {
        for (const auto& [position, area, width, landmark, joins, has_bed] : spline_of(reach, window)) {
            splines.push_back(&reach - reaches.data());
            landmarks.push_back(landmark);
            const std::array<double, 5> row = {position.x, position.y, position.z, width,
                                               area > 0 ? relief::RiverSizes::depth(width / 2) : 0};
            for (std::size_t i = 0; i < row.size(); ++i) values[i].push_back(row[i]);
        }
    }
    return {{{"spline", splines},
             {"x", values[0]},
             {"y", values[1]},
             {"z", values[2]},
             {"width", values[3]},
             {"depth", values[4]},
             {"landmark", landmarks}}};
}

Scene river_scene(const Window& window, std::span<const Reach> reaches) {
    const StandardFloatMode mode;
    Scene scene = {.origin = on_ground(window.origin)};
    Mesh mesh;
    for (const Reach& stretch : stretches_with_beds(reaches, window))
        add_ribbon(spline_of(stretch, window), scene.origin, mesh);
    if (!mesh.triangles.empty())
        scene.nodes.push_back({"rivers", std::make_shared<const Mesh>(std::move(mesh)), water_material()});
    return scene;
}

}  // namespace tafoni::terrain
