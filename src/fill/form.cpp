#include "fill/form.h"

#include "core/math.h"
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "geometry/vectors.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::fill {
namespace {

constexpr int pebble_forms = 12;
constexpr int lily_forms = 4;
constexpr int curved_corners = 80;

/// Centred on the middle of its bounds, with a bounding radius of 1.
Form unit_form(Figure figure) {
    if (auto* outline = std::get_if<Outline>(&figure)) outline->canvas = bounds_of(outline->loops);
    const glm::dvec3 centre = frame_of(figure).centre();
    return placed(figure, centre, {0, 0, 0}, 1 / reach_of(placed(figure, centre, {0, 0, 0}, 1)));
}

/// Every other corner is drawn in to `inner`. The first points north.
Outline star(int corners, double inner) {
    Loop loop;
    for (const glm::dvec2& point : oval({1, 1}, corners))
        loop.push_back(glm::dvec2(point.y, -point.x) * (loop.size() % 2 == 0 ? 1 : inner));
    return {{loop}};
}

/// A circle with a few slow waves. `amplitudes` are of three waves a turn, of four, and so on.
Loop wavy_circle(std::initializer_list<double> amplitudes, const Random& random) {
    Loop loop = oval({1, 1}, curved_corners);
    for (std::size_t i = 0; i < loop.size(); ++i) {
        double radius = 1;
        int waves = 3;
        for (const double amplitude : amplitudes) {
            const double turns = static_cast<double>(i * waves) / curved_corners + random.uniform(waves, 0);
            radius += amplitude * (0.3 + random.uniform(waves, 1)) * math::cos(2 * math::pi * turns);
            ++waves;
        }
        loop[i] *= radius;
    }
    return loop;
}

Form pebble(double aspect, const Random& random) {
    Loop loop = wavy_circle({0.055, 0.03, 0.012, 0.006, 0.003}, random);
    const double breadth = std::min(aspect * (0.85 + 0.55 * random.uniform(0)), 1.0);
    for (glm::dvec2& point : loop) point.y *= breadth;
    return unit_form(Outline{{loop}});
}

Form lily(const Random& random) {
    Loop loop = wavy_circle({0.012, 0.01, 0.008, 0.006, 0.005, 0.005, 0.004}, random);
    // The lobes round off into a slit that runs almost to the stalk.
    for (const int side : {1, -1}) {
        const auto corner = [&](int step) -> glm::dvec2& {
            return loop[(curved_corners + side * step) % curved_corners];
        };
        corner(4) *= 0.995;
        corner(3) *= 0.975;
        corner(2) *= 0.84 + 0.11 * random.uniform(0);
        corner(1) *= 0.35 + 0.5 * random.uniform(0);
    }
    loop[0] = {0.06, 0};
    return unit_form(Outline{{loop}});
}

Form built_in(const ShapeParams& shape, const Random& random) {
    const glm::dvec3 flat = {1, 0, shape.aspect};
    const glm::dvec3 solid = {1, shape.aspect * shape.aspect, shape.aspect};
    switch (shape.kind) {
        case ShapeKind::square:
            return Cuboid{{1, 0, 1}};
        case ShapeKind::cube:
            return Cuboid{{1, 1, 1}};
        case ShapeKind::rectangle:
            return Cuboid{glm::normalize(flat)};
        case ShapeKind::box:
            return Cuboid{glm::normalize(solid)};
        case ShapeKind::ellipse:
            return Ellipsoid{flat};
        case ShapeKind::ellipsoid:
            return Ellipsoid{solid};
        case ShapeKind::ring:
        case ShapeKind::torus:
            return Ring{shape.inner};
        case ShapeKind::polygon:
            return star(shape.sides, 1);
        case ShapeKind::star:
            return star(2 * shape.sides, shape.inner);
        case ShapeKind::pebble:
            return pebble(shape.aspect, random);
        case ShapeKind::lily:
            return lily(random);
        case ShapeKind::tetrahedron:
            return tetrahedron();
        case ShapeKind::segment:
        case ShapeKind::circle:
        case ShapeKind::sphere:
            break;
    }
    return Ball{};
}

double reach_of_loops(std::span<const Loop> loops) {
    double reach = 0;
    for (const Loop& loop : loops) {
        for (const glm::dvec2& point : loop) reach = std::max(reach, glm::length(point));
    }
    return reach;
}

double ball_measure(int dimensions) {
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

std::vector<Form> forms_of(const ShapeParams& shape, const Random& random) {
    if (shape.file.value) return {unit_form(closed_figure(*shape.file.value, ErrorKind::bad_value))};
    std::vector<Form> forms(shape.kind == ShapeKind::pebble ? pebble_forms
                            : shape.kind == ShapeKind::lily ? lily_forms
                                                            : 1);
    for (int i = 0; i < std::ssize(forms); ++i) forms[i] = built_in(shape, random.fork("form", i));
    return forms;
}

Box frame_of(const Figure& figure) {
    const auto* outline = std::get_if<Outline>(&figure);
    if (!outline) return bounds_of(std::get<Mesh>(figure));
    return {on_ground(outline->canvas.low), on_ground(outline->canvas.high)};
}

Form placed(const Figure& figure, const glm::dvec3& from, const glm::dvec3& to, double scale) {
    if (const auto* mesh = std::get_if<Mesh>(&figure))
        return transformed(*mesh, {.translation = to - from * scale, .scale = scale});
    std::vector<Loop> loops = std::get<Outline>(figure).loops;
    for (Loop& loop : loops) {
        for (glm::dvec2& point : loop) point = from_above(to) + (point - from_above(from)) * scale;
    }
    return Outline{std::move(loops)};
}

double measure_of(const Form& form, int dimensions) {
    const auto product = [dimensions](const glm::dvec3& axes) {
        return axes.x * axes.z * (dimensions == 3 ? axes.y : 1);
    };
    return std::visit(Cases{[&](const Ball&) { return ball_measure(dimensions); },
                            [&](const Ellipsoid& ellipsoid) {
                                return ball_measure(dimensions) * product(ellipsoid.half_axes);
                            },
                            [&](const Cuboid& cuboid) { return product(cuboid.half_sides * 2.0); },
                            [&](const Ring& ring) {
                                const double tube = ring.tube_radius();
                                return 2 * math::pi * ring.radius() *
                                       (dimensions == 3 ? math::pi * tube * tube : 2 * tube);
                            },
                            [](const Outline& outline) { return area_of(outline.loops); },
                            [](const Mesh& mesh) { return signed_volume(mesh); }},
                      form);
}

double reach_of(const Form& form) {
    return std::visit(Cases{[](const Ball&) { return 1.0; },
                            [](const Ellipsoid& ellipsoid) { return most_of(ellipsoid.half_axes); },
                            [](const Cuboid& cuboid) { return glm::length(cuboid.half_sides); },
                            [](const Ring&) { return 1.0; },
                            [](const Outline& outline) { return reach_of_loops(outline.loops); },
                            [](const Mesh& mesh) { return reach_from(glm::dvec3(0), mesh); }},
                      form);
}

std::vector<glm::dvec3> boundary_points(const Form& form) {
    std::vector<glm::dvec3> points;
    std::visit(Cases{[&](const Ball&) {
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
                         for (const Loop& loop : outline.loops) points.push_back(on_ground(loop.front()));
                     },
                     [&](const Mesh& mesh) {
                         for (const std::uint32_t vertex : first_vertices_of_parts(mesh))
                             points.emplace_back(mesh.positions[vertex]);
                     }},
               form);
    return points;
}

}  // namespace tafoni::fill
