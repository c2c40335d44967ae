#include "pile/region_shape.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "core/vector_math.h"
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "pile/centreline.h"
#include "platform/utf8.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

/// A heap's top is rounded over this fraction of its radius.
constexpr double summit_rounding = 0.12;
/// Down a slope, a heap runs out to at most this many times its radius.
constexpr double max_runout = 2.5;

glm::dvec3 region_size(const PileSite& site) {
    const BoxSize& size = site.size.value();
    return {size.x, site.height.value_or(size.y), size.z};
}

/// A box from Y = 0 to `height`, over `area` widened by `margin`.
Box box_around_area(const Rectangle& area, double margin, double height) {
    return {on_ground(area.low - margin), on_ground(area.high + margin, height)};
}

/// A box of `size` that stands on Y = 0, centred horizontally on `base_centre`.
Box box_on_base(const glm::dvec3& base_centre, const glm::dvec3& size) {
    return {on_ground(from_above(base_centre - size / 2.0)),
            on_ground(from_above(base_centre + size / 2.0), size.y)};
}

/// The user's path if there is one, and otherwise a line that runs `half_line` each way from the centre.
std::shared_ptr<const Centreline> centreline_of(const PileSite& site, const glm::dvec2& half_line) {
    const glm::dvec2 at = site.at.value();
    if (!site.path.value)
        return std::make_shared<const Centreline>(std::vector{at - half_line, at + half_line});
    std::vector<glm::dvec2> points;
    for (const glm::dvec3& point : site.path.value->points) points.push_back(at + from_above(point));
    return std::make_shared<const Centreline>(std::move(points));
}

/// Returns the signed distance function of a side that leans inwards by `batter` degrees from the vertical.
/// Its arguments are a point's horizontal distance inside the bottom of the side, and its height.
auto leaning_side(double batter) {
    return [sine = math::sin(math::radians(batter)), cosine = math::cos(math::radians(batter))](
               double inside, double height) { return inside * cosine - height * sine; };
}

/// The heap's size. A heap that is too small to reach an explicit `height` is widened until it does.
glm::dvec3 heap_size(const PileSite& site) {
    const auto [x, y, z] = site.size.value();
    const double peak_height =
        (site.path.value ? z : std::min(x, z)) / 2 * math::tan(math::radians(site.repose));
    const double widening = std::max(site.height.value_or(0) / std::min(y, peak_height), 1.0);
    return region_size(site) * glm::dvec3(widening, 1, widening);
}

/// A cone or ridge whose sides rise at the angle of repose, `site.repose`. Heights count from the ground at
/// the centreline, so the heap runs down slopes.
RegionShape heap_shape(const PileSite& site, const GroundSurface& ground) {
    const glm::dvec3 size = heap_size(site);
    const double radius = (site.path.value ? size.z : std::min(size.x, size.z)) / 2;
    // The heap's ridge runs along its longer side, and stops one radius short of each end. On a square base
    // it shrinks to a point and the heap is a cone; the 1e-4 keeps its two ends distinct.
    const auto centreline = centreline_of(site, from_above(size) / 2.0 - radius * (1 - 1e-4));
    const double height = std::min(size.y, radius * math::tan(math::radians(site.repose)));
    const double runout = ground.is_flat() ? 0 : (max_runout - 1) * radius;
    const auto depth_behind_side = leaning_side(90 - site.repose);
    const auto depth = [=](const glm::dvec3& point, double ground_height) {
        const glm::dvec2 nearest = centreline->project(from_above(point)).nearest;
        // The distance from the ridge, as sqrt(d^2 + (summit_rounding * radius)^2), which rounds the top.
        const double distance =
            math::length(on_ground(from_above(point) - nearest, summit_rounding * radius));
        const double altitude = point.y - ground.height_at(nearest);
        // The nearest of three surfaces: the sloping side, the flat top, and the limit of the runout.
        return std::min({depth_behind_side(radius - distance, altitude), size.y - altitude,
                         depth_behind_side(max_runout * radius - distance, point.y - ground_height)});
    };
    return {depth,
            {site.path.value ? centreline->length() : size.x, height, size.z},
            box_around_area(centreline->bounds(), radius + runout, height),
            true,
            runout};
}

/// A wall or a box, which keeps its height above the ground.
RegionShape wall_shape(const PileSite& site) {
    const glm::dvec3 size = region_size(site);
    const auto centreline = centreline_of(site, {size.x / 2, 0});
    const auto depth_behind_side = leaning_side(site.batter);
    const double coping =
        is_built_in(site, RegionKind::wall) ? std::min(site.coping.value_or(0), size.y / 2) : 0;
    const double body_height = size.y - coping;
    const auto depth = [=](const glm::dvec3& point, double ground_height) {
        const auto [nearest, across, to_end] = centreline->project(from_above(point));
        return std::min(depth_behind_side(std::min(size.z / 2 - across, to_end), point.y - ground_height),
                        body_height + ground_height - point.y);
    };
    const Box bounds = site.path.value ? box_around_area(centreline->bounds(), size.z / 2, size.y)
                                       : box_on_base(on_ground(site.at.value()), size);
    RegionShape shape = {depth, {centreline->length(), size.y, size.z}, bounds};
    const double lean = body_height * math::tan(math::radians(site.batter));
    if (coping > 0 && 2 * lean < size.z)
        shape.head = {centreline, body_height, size.z - 2 * lean, centreline->is_closed() ? 0 : lean, coping};
    return shape;
}

/// The depth inside an ellipsoid or ellipse, negative outside. Its magnitude is a lower bound on the
/// distance.
template <int axes>
double depth_in_ellipsoid(const glm::vec<axes, double>& point, const glm::vec<axes, double>& radii) {
    return (1 - math::length(point / radii)) * *std::min_element(&radii[0], &radii[0] + axes);
}

/// The point of the ground under the region's centre, for shapes that do not bend with the ground.
glm::dvec3 region_base(const PileSite& site, const GroundSurface& ground) {
    return on_ground(site.at.value(), ground.height_at(site.at.value()));
}

/// Half a ring on two legs, or half of a flattened one if there is no height for legs.
RegionShape arch_shape(const PileSite& site, const GroundSurface& ground) {
    const glm::dvec3 size = region_size(site);
    const glm::dvec3 base_centre = region_base(site, ground);
    // The ring's outer and inner radii, along X and Y.
    const glm::dvec2 outer = {size.x / 2, std::min(size.x / 2, size.y)};
    const glm::dvec2 inner = outer - std::min(site.ring * size.x, 0.9 * outer.y);
    const auto depth = [=](const glm::dvec3& point, double /*ground_height*/) {
        const glm::dvec3 local = point - base_centre;
        // Clamping Y at the ring's centre extends the ring downwards into legs.
        const glm::dvec2 in_ring = {local.x, std::max(local.y - size.y + outer.y, 0.0)};
        return std::min({depth_in_ellipsoid(in_ring, outer), -depth_in_ellipsoid(in_ring, inner),
                         size.z / 2 - std::abs(local.z)});
    };
    return {depth, size, box_on_base(base_centre, size)};
}

RegionShape sphere_shape(const PileSite& site, const GroundSurface& ground) {
    const glm::dvec3 radii = region_size(site) / 2.0;
    // On ground the sphere sinks in a little, or it would stand on a point.
    const glm::dvec3 centre =
        region_base(site, ground) + glm::dvec3(0, ground.exists() ? 0.8 * radii.y : 0, 0);
    const auto depth = [=](const glm::dvec3& point, double /*ground_height*/) {
        return depth_in_ellipsoid(point - centre, radii);
    };
    return {depth, 2.0 * radii, {centre - radii, centre + radii}, false};
}

/// The signed distance to a closed boundary of segments or triangles, positive inside.
template <class Facet>
double depth_within(const FacetBvh<Facet>& boundary, const glm::dvec3& point) {
    return boundary.nearest(point).distance * (boundary.encloses(point) ? 1 : -1);
}

/// An outline, scaled to fit if there is a size, and extruded upwards from the ground.
RegionShape figure_shape(Outline outline, const PileSite& site, const GroundSurface& /*ground*/,
                         const Context& context) {
    const Rectangle source_bounds = bounds_of(outline.loops);
    const glm::dvec2 max_scales =
        site.size ? from_above(region_size(site)) / (source_bounds.high - source_bounds.low) : glm::dvec2(1);
    const glm::dvec2 pivot = site.size ? (source_bounds.low + source_bounds.high) / 2.0 : glm::dvec2(0);
    for (Loop& loop : outline.loops) {
        for (glm::dvec2& corner : loop)
            corner = (corner - pivot) * std::min(max_scales.x, max_scales.y) + site.at.value();
    }
    const double height = site.size ? region_size(site).y : site.height.value();
    const auto edges = std::make_shared<const FacetBvh<Segment>>(facets_of(outline.loops), context);
    const auto depth_behind_side = leaning_side(site.batter);
    const auto depth = [=](const glm::dvec3& point, double ground_height) {
        return std::min(
            depth_behind_side(depth_within(*edges, on_ground(from_above(point))), point.y - ground_height),
            height + ground_height - point.y);
    };
    const Box bounds = box_around_area(bounds_of(outline.loops), 0, height);
    std::vector<std::uint32_t> loop_of;
    for (std::uint32_t loop = 0; loop < outline.loops.size(); ++loop)
        loop_of.insert(loop_of.end(), outline.loops[loop].size(), loop);
    const auto part_at = [=](const glm::dvec3& point) {
        return loop_of[edges->nearest(on_ground(from_above(point))).facet];
    };
    return {.depth = depth, .size = bounds.size(), .bounds = bounds, .part_at = part_at};
}

/// A closed mesh, scaled to fit if there is a size or a height.
RegionShape figure_shape(const Mesh& mesh, const PileSite& site, const GroundSurface& ground,
                         const Context& context) {
    const Box source_bounds = bounds_of(mesh);
    double scale = 1;
    glm::dvec3 origin = on_ground(site.at.value());
    if (is_scaled_mesh(site)) {
        const glm::dvec3 max_scales = site.size ? region_size(site) / source_bounds.size()
                                                : glm::dvec3(*site.height / source_bounds.size().y);
        scale = std::min({max_scales.x, max_scales.y, max_scales.z});
        const glm::dvec3 pivot = ground.exists()
                                     ? on_ground(from_above(source_bounds.centre()), source_bounds.low.y)
                                     : source_bounds.centre();
        origin = region_base(site, ground) - pivot * scale;
    }
    const auto faces = std::make_shared<const FacetBvh<Face>>(facets_of(mesh), context);
    const auto depth = [=](const glm::dvec3& point, double /*ground_height*/) {
        return scale * depth_within(*faces, (point - origin) / scale);
    };
    const std::vector<std::uint32_t> vertex_parts = connected_parts(mesh.triangles, mesh.positions.size());
    std::vector<std::uint32_t> part_of(mesh.triangles.size());
    std::ranges::transform(mesh.triangles, part_of.begin(),
                           [&](const Triangle& triangle) { return vertex_parts[triangle[0]]; });
    const auto part_at = [=](const glm::dvec3& point) {
        return part_of[faces->nearest((point - origin) / scale).facet];
    };
    return {.depth = depth,
            .size = source_bounds.size() * scale,
            .bounds = {origin + source_bounds.low * scale, origin + source_bounds.high * scale},
            .follows_ground = false,
            .part_at = part_at};
}

/// Checks that the figure has an inside, and orients it. Puts the file's path in front of any error message.
Figure closed_region(const FigureInput& input, const Context& context) {
    try {
        return closed_figure(*input.value, ErrorKind::bad_input, context);
    } catch (const Error& error) {
        if (input.file.path.empty() || error.kind() == ErrorKind::cancelled) throw;
        fail(error.kind(), "{}: {}", input.file.path, error.what());
    }
}

}  // namespace

bool is_built_in(const PileSite& site, RegionKind kind) {
    return !site.region.file.value && site.region.kind == kind;
}

bool is_picture(const FigureInput& input) {
    const std::string extension = extension_of(path_from_utf8(input.file.path));
    return std::holds_alternative<Outline>(*input.value) &&
           (extension == ".svg" || extension == ".png" || extension == ".jpg" || extension == ".jpeg");
}

bool is_scaled_mesh(const PileSite& site) {
    return site.region.file.value && std::holds_alternative<Mesh>(*site.region.file.value) &&
           (site.size || site.height);
}

RegionShape region_shape_of(const PileSite& site, const GroundSurface& ground, const Context& context) {
    assert(site.at.has_value());
    if (site.region.file.value)
        return std::visit([&](const auto& figure) { return figure_shape(figure, site, ground, context); },
                          closed_region(site.region.file, context));
    switch (site.region.kind.value()) {
        case RegionKind::heap:
            return heap_shape(site, ground);
        case RegionKind::arch:
            return arch_shape(site, ground);
        case RegionKind::sphere:
            return sphere_shape(site, ground);
        default:
            return wall_shape(site);
    }
}

}  // namespace tafoni::pile
