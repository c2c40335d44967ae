#include "fill/container.h"

#include "core/fail.h"
#include "fill/crowding.h"
#include "geometry/closed_figure.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

Container line_container(const FillParams& params) {
    std::vector<glm::dvec3> points = {{0, 0, 0}, {params.size ? params.size->x : 1, 0, 0}};
    if (params.path.value) points = params.path.value->points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    Container line = {.periodic = params.periodic};
    for (const glm::dvec3& point : points) line.box.add(point);
    if (params.periodic && params.path.value && !points.empty() && points.front() != points.back())
        fail(ErrorKind::bad_value,
             "Only a path that ends where it starts can be periodic. Close it, or give --no-periodic.");
    line.polyline = ArcLengthPolyline(std::move(points));
    line.measure = line.polyline.length();
    if (!(line.measure > 1e-9 && line.measure < 1e12))
        fail(ErrorKind::bad_value, "The path is {:g} m long. Give one from 1e-9 to 1e12 m.", line.measure);
    line.inradius = line.measure / 2;
    return line;
}

/// A container from a user's figure (a 2D outline or a closed mesh), scaled to fit `size` with its low corner
/// at the origin. With no size, a mesh stays where it is.
Container figure_container(const Figure& figure, const std::optional<BoxSize>& size) {
    const Box bounds = figure_bounds(figure);
    if (!size && dimensions_of(figure) == 3) return {.box = bounds, .geometry = std::get<Mesh>(figure)};
    const auto [x, y, z] = size.value_or(BoxSize{1});
    const glm::dvec3 sides = bounds.size();
    // An outline has no height, so Y does not limit its scale.
    const double scale = std::min({x / sides.x, z / sides.z, sides.y > 0 ? y / sides.y : 1e300});
    return {.box = {{0, 0, 0}, sides * scale},
            .geometry = transformed_figure(figure, bounds.low, {0, 0, 0}, scale)};
}

Container built_in_container(const FillParams& params, int dimensions) {
    const auto [x, y, z] = params.size.value_or(BoxSize{1});
    const Box box = {{0, 0, 0}, {x, dimensions == 3 ? y : 0, z}};
    const std::optional<ContainerKind> kind = params.container.kind;
    const bool is_elliptical = kind == ContainerKind::circle || kind == ContainerKind::sphere;
    // The box starts at the origin, so its centre is also its half-extents.
    return {.box = box,
            .geometry = is_elliptical ? ShapeGeometry(Ellipsoid{box.centre()}) : Cuboid{box.centre()},
            .centre = box.centre()};
}

}  // namespace

glm::dvec3 Container::wrapped(glm::dvec3 point) const {
    for (int axis = 0; periodic && axis < 3; ++axis) {
        const double period = box.high[axis];
        if (period == 0) continue;
        point[axis] -= period * std::floor(point[axis] / period);
        // Rounding can leave the coordinate just outside the period.
        if (point[axis] < 0 || point[axis] >= period) point[axis] = 0;
    }
    return point;
}

int dimensions_of(const ContainerParams& container) {
    if (container.file.value) return dimensions_of(*container.file.value);
    if (!container.kind) return 0;
    switch (*container.kind) {
        case ContainerKind::interval:
            return 1;
        case ContainerKind::rectangle:
        case ContainerKind::circle:
            return 2;
        case ContainerKind::box:
        case ContainerKind::sphere:
            break;
    }
    return 3;
}

Container make_container(const FillParams& params, int dimensions, const Context& context) {
    assert(dimensions >= 1 && dimensions <= 3);
    if (dimensions == 1) return line_container(params);
    const auto& figure = params.container.file.value;
    Container container =
        figure ? figure_container(closed_figure(*figure, ErrorKind::bad_value, context), params.size)
               : built_in_container(params, dimensions);
    container.periodic = params.periodic;
    if (params.periodic && !std::holds_alternative<Cuboid>(container.geometry)) {
        fail(ErrorKind::bad_value,
             "Only an interval, a rectangle or a box can be periodic. Give --no-periodic, or another "
             "--container.");
    }
    container.measure = measure_of(container.geometry, dimensions);
    std::unique_ptr<const ShapeSdf> inside = make_sdf(container.geometry, context);
    container.inradius =
        largest_inscribed_ball(
            *inside, {container.box.low - container.centre, container.box.high - container.centre}, context)
            .radius;
    container.boundary_points = boundary_points(container.geometry);
    if (figure) container.thicknesses = sample_local_thickness(*inside, container.box, context);
    if (!params.periodic) container.wall = std::make_shared<const ComplementSdf>(std::move(inside));
    return container;
}

}  // namespace tafoni::fill
