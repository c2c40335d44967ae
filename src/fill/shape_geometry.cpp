#include "fill/shape_geometry.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "geometry/vectors.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

constexpr int pebble_variants = 12;
constexpr int lily_variants = 4;
constexpr int wavy_circle_vertices = 80;

/// Centres the figure on the middle of its bounds, and scales it to a bounding radius of 1.
ShapeGeometry normalized_figure(Figure figure) {
    if (auto* outline = std::get_if<Outline>(&figure)) outline->canvas = bounds_of(outline->loops);
    const glm::dvec3 centre = figure_bounds(figure).centre();
    return transformed_figure(figure, centre, {0, 0, 0},
                              1 / bounding_radius_of(transformed_figure(figure, centre, {0, 0, 0}, 1)));
}

/// A regular polygon with every other corner pulled in to the radius `inner`. The first corner points north.
/// North is -Z.
Outline star_outline(int corners, double inner) {
    Loop loop;
    for (const glm::dvec2& point : ellipse_loop({1, 1}, corners))
        loop.push_back(glm::dvec2(point.y, -point.x) * (loop.size() % 2 == 0 ? 1 : inner));
    return {{loop}};
}

/// A circle whose radius is perturbed by harmonics of random phase. `amplitudes` start at the third harmonic.
Loop wavy_circle(std::initializer_list<double> amplitudes, const Random& random) {
    Loop loop = ellipse_loop({1, 1}, wavy_circle_vertices);
    for (std::size_t i = 0; i < loop.size(); ++i) {
        double radius = 1;
        int harmonic = 3;
        for (const double amplitude : amplitudes) {
            const double turns =
                static_cast<double>(i * harmonic) / wavy_circle_vertices + random.uniform(harmonic, 0);
            radius += amplitude * (0.3 + random.uniform(harmonic, 1)) * math::cos(2 * math::pi * turns);
            ++harmonic;
        }
        loop[i] *= radius;
    }
    return loop;
}

ShapeGeometry pebble_outline(double aspect, const Random& random) {
    Loop loop = wavy_circle({0.055, 0.03, 0.012, 0.006, 0.003}, random);
    const double breadth = std::min(aspect * (0.85 + 0.55 * random.uniform(0)), 1.0);
    for (glm::dvec2& point : loop) point.y *= breadth;
    return normalized_figure(Outline{{loop}});
}

/// A lily pad: a slightly wavy disc with a slit along +X.
ShapeGeometry lily_outline(const Random& random) {
    Loop loop = wavy_circle({0.012, 0.01, 0.008, 0.006, 0.005, 0.005, 0.004}, random);
    // The lobes round off into a slit that runs almost to the stalk.
    for (const int side : {1, -1}) {
        const auto corner = [&](int step) -> glm::dvec2& {
            return loop[(wavy_circle_vertices + side * step) % wavy_circle_vertices];
        };
        corner(4) *= 0.995;
        corner(3) *= 0.975;
        corner(2) *= 0.84 + 0.11 * random.uniform(0);
        corner(1) *= 0.35 + 0.5 * random.uniform(0);
    }
    loop[0] = {0.06, 0};
    return normalized_figure(Outline{{loop}});
}

ShapeGeometry built_in_geometry(const ShapeParams& shape, const Random& random) {
    const glm::dvec3 axes_2d = {1, 0, shape.aspect};
    const glm::dvec3 axes_3d = {1, shape.aspect * shape.aspect, shape.aspect};
    switch (shape.kind) {
        case ShapeKind::square:
            return Cuboid{{1, 0, 1}};
        case ShapeKind::cube:
            return Cuboid{{1, 1, 1}};
        case ShapeKind::rectangle:
            return Cuboid{math::normalize(axes_2d)};
        case ShapeKind::box:
            return Cuboid{math::normalize(axes_3d)};
        case ShapeKind::ellipse:
            return Ellipsoid{axes_2d};
        case ShapeKind::ellipsoid:
            return Ellipsoid{axes_3d};
        case ShapeKind::ring:
        case ShapeKind::torus:
            return Ring{shape.inner};
        case ShapeKind::polygon:
            return star_outline(shape.sides, 1);
        case ShapeKind::star:
            return star_outline(2 * shape.sides, shape.inner);
        case ShapeKind::pebble:
            return pebble_outline(shape.aspect, random);
        case ShapeKind::lily:
            return lily_outline(random);
        case ShapeKind::tetrahedron:
            return tetrahedron();
        case ShapeKind::segment:
        case ShapeKind::circle:
        case ShapeKind::sphere:
            break;
    }
    return UnitBall{};
}

double bounding_radius_of_loops(std::span<const Loop> loops) {
    double radius = 0;
    for (const Loop& loop : loops) {
        for (const glm::dvec2& point : loop) radius = std::max(radius, math::length(point));
    }
    return radius;
}

double unit_ball_measure(int dimensions) {
    return dimensions == 1 ? 2 : dimensions == 2 ? math::pi : 4 * math::pi / 3;
}

}  // namespace

int dimensions_of(const Figure& figure) {
    return std::holds_alternative<Outline>(figure) ? 2 : 3;
}

int dimensions_of(const ShapeParams& shape) {
    if (shape.file.value) return dimensions_of(*shape.file.value);
    switch (shape.kind) {
        case ShapeKind::segment:
            return 1;
        case ShapeKind::circle:
        case ShapeKind::square:
        case ShapeKind::rectangle:
        case ShapeKind::ellipse:
        case ShapeKind::polygon:
        case ShapeKind::star:
        case ShapeKind::ring:
        case ShapeKind::pebble:
        case ShapeKind::lily:
            return 2;
        case ShapeKind::sphere:
        case ShapeKind::cube:
        case ShapeKind::box:
        case ShapeKind::ellipsoid:
        case ShapeKind::tetrahedron:
        case ShapeKind::torus:
            break;
    }
    return 3;
}

std::vector<ShapeGeometry> geometry_variants(const ShapeParams& shape, const Random& random) {
    if (shape.file.value) return {normalized_figure(closed_figure(*shape.file.value, ErrorKind::bad_value))};
    std::vector<ShapeGeometry> variants(shape.kind == ShapeKind::pebble ? pebble_variants
                                        : shape.kind == ShapeKind::lily ? lily_variants
                                                                        : 1);
    for (int i = 0; i < std::ssize(variants); ++i)
        variants[i] = built_in_geometry(shape, random.fork("form", i));
    return variants;
}

Box figure_bounds(const Figure& figure) {
    const auto* outline = std::get_if<Outline>(&figure);
    if (!outline) return bounds_of(std::get<Mesh>(figure));
    return {on_ground(outline->canvas.low), on_ground(outline->canvas.high)};
}

ShapeGeometry transformed_figure(const Figure& figure, const glm::dvec3& from, const glm::dvec3& to,
                                 double scale) {
    if (const auto* mesh = std::get_if<Mesh>(&figure))
        return transformed(*mesh, {.translation = to - from * scale, .scale = scale});
    std::vector<Loop> loops = std::get<Outline>(figure).loops;
    for (Loop& loop : loops) {
        for (glm::dvec2& point : loop) point = from_above(to) + (point - from_above(from)) * scale;
    }
    return Outline{std::move(loops)};
}

double measure_of(const ShapeGeometry& geometry, int dimensions) {
    const auto product = [dimensions](const glm::dvec3& axes) {
        return axes.x * axes.z * (dimensions == 3 ? axes.y : 1);
    };
    return std::visit(Overloaded{[&](const UnitBall&) { return unit_ball_measure(dimensions); },
                                 [&](const Ellipsoid& ellipsoid) {
                                     return unit_ball_measure(dimensions) * product(ellipsoid.half_axes);
                                 },
                                 [&](const Cuboid& cuboid) { return product(cuboid.half_sides * 2.0); },
                                 [&](const Ring& ring) {
                                     const double tube = ring.tube_radius();
                                     return 2 * math::pi * ring.radius() *
                                            (dimensions == 3 ? math::pi * tube * tube : 2 * tube);
                                 },
                                 [](const Outline& outline) { return area_of(outline.loops); },
                                 [](const Mesh& mesh) { return signed_volume(mesh); }},
                      geometry);
}

double bounding_radius_of(const ShapeGeometry& geometry) {
    return std::visit(
        Overloaded{[](const UnitBall&) { return 1.0; },
                   [](const Ellipsoid& ellipsoid) { return max_component(ellipsoid.half_axes); },
                   [](const Cuboid& cuboid) { return math::length(cuboid.half_sides); },
                   [](const Ring&) { return 1.0; },
                   [](const Outline& outline) { return bounding_radius_of_loops(outline.loops); },
                   [](const Mesh& mesh) { return bounding_radius(glm::dvec3(0), mesh); }},
        geometry);
}

std::vector<glm::dvec3> boundary_points(const ShapeGeometry& geometry) {
    std::vector<glm::dvec3> points;
    std::visit(Overloaded{[&](const UnitBall&) {
                              points = {{1, 0, 0}};
                          },
                          [&](const Ellipsoid& ellipsoid) {
                              points = {{ellipsoid.half_axes.x, 0, 0}};
                          },
                          [&](const Cuboid& cuboid) { points = {cuboid.half_sides}; },
                          [&](const Ring& ring) {
                              points = {{1, 0, 0}, {-ring.hole, 0, 0}};
                          },
                          [&](const Outline& outline) {
                              for (const Loop& loop : outline.loops)
                                  points.push_back(on_ground(loop.front()));
                          },
                          [&](const Mesh& mesh) {
                              for (const std::uint32_t vertex : first_vertices_of_parts(mesh))
                                  points.emplace_back(mesh.positions[vertex]);
                          }},
               geometry);
    return points;
}

}  // namespace tafoni::fill
