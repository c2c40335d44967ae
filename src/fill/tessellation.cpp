#include "fill/tessellation.h"

#include "core/math.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "geometry/shading.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace tafoni::fill {
namespace {

/// The symbol with its ovals turned into polygons. A second oval is the hole of a ring of outer radius 1.
std::vector<Loop> polygon_loops(const Symbol& symbol, int sides) {
    std::vector<Loop> loops = symbol.loops;
    if (symbol.ovals.empty()) return loops;
    loops.push_back(ellipse_loop(symbol.ovals.front(), sides));
    if (symbol.ovals.size() == 1) return loops;
    // The hole's polygon circumscribes its circle, so that the mesh stays inside the ring. If its corners
    // reach over a quarter of the way across the band, the number of sides is doubled.
    const double hole = symbol.ovals.back().x / math::cos(math::pi / sides);
    if (hole > math::mix(symbol.ovals.back().x, 1.0, 0.25)) return polygon_loops(symbol, 2 * sides);
    std::ranges::reverse(loops.emplace_back(ellipse_loop(glm::dvec2(hole), sides)));
    return loops;
}

Mesh ellipsoid_mesh(const glm::vec3& half_axes, unsigned sides) {
    // An icosphere's equator has 10 sides after one subdivision, and twice as many after each further one.
    Mesh mesh = icosphere(static_cast<int>(std::bit_width(sides / 10)));
    for (glm::vec3& position : mesh.positions) position *= half_axes;
    return mesh;
}

/// Doubles `sides` until the chords stray from the centre circle by at most a third of the tube's radius.
Mesh ring_mesh(const Ring& ring, int sides) {
    const double sagitta = ring.radius() * (1 - math::cos(math::pi / sides));
    if (sagitta > ring.tube_radius() / 3) return ring_mesh(ring, 2 * sides);
    return torus_mesh(ring.radius(), ring.tube_radius(), sides);
}

Mesh mesh_of_3d_shape(const ShapeGeometry& geometry, int sides) {
    return std::visit(
        Overloaded{[&](const UnitBall&) {
                       return ellipsoid_mesh({1, 1, 1}, sides);
                   },
                   [&](const Ellipsoid& ellipsoid) { return ellipsoid_mesh(ellipsoid.half_axes, sides); },
                   [](const Cuboid& cuboid) { return box_mesh(cuboid.half_sides); },
                   [&](const Ring& ring) { return ring_mesh(ring, sides); },
                   [](const Outline&) { return Mesh{}; }, [](const Mesh& mesh) { return mesh; }},
        geometry);
}

}  // namespace

Symbol symbol_of(const ShapeGeometry& geometry) {
    return std::visit(
        Overloaded{
            [](const UnitBall&) {
                return Symbol{.ovals = {{1, 1}}};
            },
            [](const Ellipsoid& ellipsoid) { return Symbol{.ovals = {from_above(ellipsoid.half_axes)}}; },
            [](const Cuboid& cuboid) {
                const glm::dvec2 half = from_above(cuboid.half_sides);
                return Symbol{.loops = {{half, {-half.x, half.y}, -half, {half.x, -half.y}}}};
            },
            [](const Ring& ring) {
                return Symbol{.ovals = {{1, 1}, glm::dvec2(ring.hole)}};
            },
            [](const Outline& outline) { return Symbol{.loops = outline.loops}; },
            [](const Mesh&) { return Symbol{}; }},
        geometry);
}

Mesh mesh_of(const ShapeGeometry& geometry, int dimensions, int sides, double height) {
    assert(sides >= 3);
    if (dimensions == 1)
        return with_normals(tube(std::array<glm::dvec3, 2>{{{-1, 0, 0}, {1, 0, 0}}}, height, sides));
    return with_normals(dimensions == 2 ? prism(polygon_loops(symbol_of(geometry), sides), height)
                                        : mesh_of_3d_shape(geometry, sides));
}

}  // namespace tafoni::fill
