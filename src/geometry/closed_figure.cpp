#include "geometry/closed_figure.h"

#include "core/fail.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni {
namespace {

constexpr double farthest_point = 1e15;
constexpr std::size_t most_corners = 200000;
constexpr std::size_t most_triangles = 2000000;
/// The least volume, as a share of the cube of the mesh's diagonal, that is not rounding.
constexpr double least_bulk = 1e-9;

template <class Points>
void require_finite(const Points& points, ErrorKind fault) {
    for (const auto& point : points) {
        if (!(glm::length(point) < farthest_point))
            fail(fault, "A coordinate is not a number, or is beyond {:g}. Mend it.", farthest_point);
    }
}

Outline closed(Outline outline, ErrorKind fault) {
    std::size_t corners = 0;
    for (const Loop& loop : outline.loops) {
        require_finite(loop, fault);
        corners += loop.size();
    }
    if (corners > most_corners)
        fail(fault, "The outline has {} corners, and the most is {}. Simplify it.", corners, most_corners);
    outline.loops = oriented(std::move(outline.loops));
    if (!(area_of(outline.loops) > 0)) fail(fault, "The outline encloses nothing. Give it a closed loop.");
    const auto [low, high] = outline.canvas;
    require_finite(std::array{low, high}, fault);
    // The canvas grows to hold the loops.
    const Rectangle own = bounds_of(outline.loops);
    const bool has_canvas = low.x < high.x && low.y < high.y;
    outline.canvas = has_canvas ? Rectangle{glm::min(own.low, low), glm::max(own.high, high)} : own;
    return outline;
}

Mesh closed(const Mesh& given, ErrorKind fault) {
    Mesh mesh = sound_mesh(given, fault);
    const Leaks leaks = find_leaks(mesh);
    if (leaks.open_edges > 0) {
        fail(fault,
             "The mesh is open along {} edges, so it has no inside. Fill its holes, and merge vertices by "
             "distance.",
             leaks.open_edges);
    }
    if (leaks.contrary_edges > 0) {
        fail(fault,
             "The mesh's faces disagree about which side is out, along {} edges. Recalculate its normals.",
             leaks.contrary_edges);
    }
    const double volume = signed_volume(mesh);
    const double diagonal = glm::length(bounds_of(mesh).size());
    if (!(std::abs(volume) > least_bulk * diagonal * diagonal * diagonal))
        fail(fault, "The mesh encloses no volume. Give a solid.");
    if (volume > 0) return mesh;
    turn_inside_out(mesh);
    return welded(mesh);
}

}  // namespace

void check_triangle_count(std::size_t count, ErrorKind fault) {
    if (count > most_triangles)
        fail(fault, "The mesh has {} triangles, and the most is {}. Decimate it.", count, most_triangles);
}

Mesh sound_mesh(const Mesh& given, ErrorKind fault) {
    require_finite(given.positions, fault);
    check_triangle_count(given.triangles.size(), fault);
    for (const Triangle& triangle : given.triangles) {
        if (std::ranges::max(triangle) >= given.positions.size())
            fail(fault, "A triangle names a vertex that the mesh does not have. Export it again.");
    }
    Mesh mesh = welded(given);
    if (mesh.triangles.empty()) fail(fault, "The mesh has no face with an area. Export it again.");
    return mesh;
}

Figure closed_figure(const Figure& figure, ErrorKind fault) {
    return std::visit([fault](const auto& held) -> Figure { return closed(held, fault); }, figure);
}

}  // namespace tafoni
