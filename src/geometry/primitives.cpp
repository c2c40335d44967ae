#include "geometry/primitives.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"
#include "geometry/triangulate.h"

#include <cassert>
#include <map>

namespace tafoni {
namespace {

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
}

/// Adds the wall between two rings of `count` vertices, which start at the indices `near` and `far`. It faces
/// out if the near ring turns anticlockwise as seen from the far one.
void join_rings(Mesh& mesh, std::uint32_t near, std::uint32_t far, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        add_quad(mesh, near + i, near + next, far + next, far + i);
    }
}

Mesh icosahedron() {
    const auto height = static_cast<float>(1 / std::sqrt(5.0));
    Mesh mesh = {.positions = {{0, 1, 0}, {0, -1, 0}}};
    // A belt of ten corners that lie above and below the equator in turn.
    const Loop belt = ellipse_loop(glm::dvec2(2 * height), 10);
    for (std::uint32_t i = 0; i < 10; ++i) {
        const bool above = i % 2 == 0;
        mesh.positions.emplace_back(on_ground(belt[i], above ? height : -height));
        // Each corner adds a triangle of the belt, and one to its pole (vertex 0 or 1).
        const Triangle run = {2 + i, 2 + (i + 1) % 10, 2 + (i + 2) % 10};
        mesh.triangles.push_back(above ? Triangle{run[0], run[2], run[1]} : run);
        mesh.triangles.push_back(above ? Triangle{0, run[2], run[0]} : Triangle{1, run[0], run[2]});
    }
    return mesh;
}

/// Splits each triangle into four, and projects the new vertices onto the unit sphere.
Mesh split_on_sphere(const Mesh& coarse) {
    Mesh fine = {.positions = coarse.positions};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] = middles.try_emplace(std::minmax(a, b), fine.positions.size());
        if (is_new) fine.positions.push_back(math::normalize(coarse.positions[a] + coarse.positions[b]));
        return entry->second;
    };
    for (const auto& [a, b, c] : coarse.triangles) {
        const std::uint32_t ab = middle(a, b);
        const std::uint32_t bc = middle(b, c);
        const std::uint32_t ca = middle(c, a);
        fine.triangles.insert(fine.triangles.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
    return fine;
}

}  // namespace

Loop ellipse_loop(const glm::dvec2& half_axes, int corners) {
    Loop loop;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * math::pi * i / corners;
        loop.push_back(half_axes * glm::dvec2(math::cos(angle), math::sin(angle)));
    }
    return loop;
}

Mesh icosphere(int subdivisions) {
    assert(subdivisions >= 0);
    return subdivisions == 0 ? icosahedron() : split_on_sphere(icosphere(subdivisions - 1));
}

Mesh box_mesh(const glm::dvec3& half_sides) {
    const auto [x, z] = std::pair(half_sides.x, half_sides.z);
    const std::array<Loop, 1> base = {{{{x, z}, {-x, z}, {-x, -z}, {x, -z}}}};
    Mesh mesh = prism(base, 2 * half_sides.y);
    for (glm::vec3& position : mesh.positions) position.y -= static_cast<float>(half_sides.y);
    return mesh;
}

Mesh tetrahedron() {
    Mesh mesh = {.positions = {{0, 1, 0}}, .triangles = {{0, 2, 1}, {0, 3, 2}, {0, 1, 3}, {1, 2, 3}}};
    for (const glm::dvec2& corner : ellipse_loop(glm::dvec2(std::sqrt(8.0) / 3), 3))
        mesh.positions.emplace_back(on_ground(corner, -1.0 / 3));
    return mesh;
}

Mesh torus_mesh(double radius, double tube_radius, int sides) {
    // Each straight segment is a chord, which at its middle lies sag * radius inside the circle. To stay
    // within the exact torus, the tube is thinned and moved outwards, each by half that distance.
    const double sag = 1 - math::cos(math::pi / sides);
    const int tube_sides = std::max(sides / 2, 3);
    const Loop section = ellipse_loop(glm::dvec2(tube_radius - sag * radius / 2), tube_sides);
    Mesh mesh;
    for (const glm::dvec2& outwards : ellipse_loop({1, 1}, sides)) {
        const std::uint32_t ring = mesh.positions.size();
        for (const glm::dvec2& point : section)
            mesh.positions.emplace_back(on_ground(outwards * (radius * (1 + sag / 2) + point.x), point.y));
        join_rings(mesh, ring, (ring + tube_sides) % (sides * tube_sides), tube_sides);
    }
    return mesh;
}

Mesh prism(std::span<const Loop> loops, double height) {
    Mesh mesh;
    for (const double level : {0.0, height}) {
        for (const Loop& loop : loops) {
            for (const glm::dvec2& corner : loop) mesh.positions.emplace_back(on_ground(corner, level));
        }
    }
    const std::uint32_t top = mesh.positions.size() / 2;
    for (const auto& [a, b, c] : triangulate(loops))
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {top + a, top + c, top + b}});
    std::uint32_t first = 0;
    for (const Loop& loop : loops) {
        join_rings(mesh, top + first, first, loop.size());
        first += loop.size();
    }
    return mesh;
}

Mesh tube(std::span<const glm::dvec3> points, double radius, int sides) {
    assert(points.size() >= 2);
    const Loop section = ellipse_loop(glm::dvec2(radius), sides);
    const auto heading = [&](std::size_t edge) { return math::normalize(points[edge + 1] - points[edge]); };
    Mesh mesh;
    glm::dvec3 up = {0, 1, 0};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::dvec3 before = heading(i > 0 ? i - 1 : 0);
        const glm::dvec3 bisector = before + heading(std::min(i, points.size() - 2));
        const glm::dvec3 tangent = math::length(bisector) > 1e-6 ? math::normalize(bisector) : before;
        // Parallel transport from ring to ring, so that the tube does not twist.
        up = perpendicular_to(tangent, up);
        for (const glm::dvec2& point : section)
            mesh.positions.emplace_back(points[i] + up * point.x + math::cross(tangent, up) * point.y);
        if (i > 0) join_rings(mesh, (i - 1) * sides, i * sides, sides);
    }
    // A triangle fan closes each end.
    const std::uint32_t last = mesh.positions.size() - sides;
    for (std::uint32_t i = 2; i < section.size(); ++i)
        mesh.triangles.insert(mesh.triangles.end(), {{0, i, i - 1}, {last, last + i - 1, last + i}});
    return mesh;
}

}  // namespace tafoni
