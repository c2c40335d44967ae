#include "fill/symbols.h"

#include "core/math.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "geometry/shading.h"

#include <algorithm>
#include <bit>

namespace tafoni::fill {
namespace {

std::vector<Loop> loops_of(const Symbol& symbol, int sides) {
    std::vector<Loop> loops = symbol.loops;
    if (symbol.ovals.empty()) return loops;
    loops.push_back(oval(symbol.ovals.front(), sides));
    if (symbol.ovals.size() == 1) return loops;
    // A hole's sides lie outside its circle. A thin ring needs more of them, to stay within its outer ones.
    const double hole = symbol.ovals.back().x / math::cos(math::pi / sides);
    if (hole > math::mix(symbol.ovals.back().x, 1.0, 0.25)) return loops_of(symbol, 2 * sides);
    std::ranges::reverse(loops.emplace_back(oval(glm::dvec2(hole), sides)));
    return loops;
}

Mesh stretched_sphere(const glm::vec3& half_axes, unsigned sides) {
    Mesh mesh = icosphere(static_cast<int>(std::bit_width(sides / 10)));
    for (glm::vec3& position : mesh.positions) position *= half_axes;
    return mesh;
}

Mesh ring_mesh(const Ring& ring, int sides) {
    const double sag = ring.radius() * (1 - math::cos(math::pi / sides));
    if (sag > ring.tube_radius() / 3) return ring_mesh(ring, 2 * sides);
    return torus_mesh(ring.radius(), ring.tube_radius(), sides);
}

Mesh solid_mesh(const Form& form, int sides) {
    return std::visit(
        Cases{[&](const Ball&) {
                  return stretched_sphere({1, 1, 1}, sides);
              },
              [&](const Ellipsoid& ellipsoid) { return stretched_sphere(ellipsoid.half_axes, sides); },
              [](const Cuboid& cuboid) { return box_mesh(cuboid.half_sides); },
              [&](const Ring& ring) { return ring_mesh(ring, sides); }, [](const Outline&) { return Mesh{}; },
              [](const Mesh& mesh) { return mesh; }},
        form);
}

}  // namespace

Symbol symbol_of(const Form& form) {
    return std::visit(
        Cases{[](const Ball&) {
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
        form);
}

Mesh mesh_of(const Form& form, int dimensions, int sides, double height) {
    if (dimensions == 1)
        return with_normals(tube(std::array<glm::dvec3, 2>{{{-1, 0, 0}, {1, 0, 0}}}, height, sides));
    return with_normals(dimensions == 2 ? prism(loops_of(symbol_of(form), sides), height)
                                        : solid_mesh(form, sides));
}

}  // namespace tafoni::fill
