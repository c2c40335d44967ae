#include "geometry/closed_figure.h"

#include "core/fail.h"
#include "core/work.h"
#include "geometry/boundary.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace tafoni {
namespace {

constexpr std::size_t most_corners = 200000;
constexpr std::size_t most_triangles = 2000000;
/// The least volume, as a share of the cube of the mesh's diagonal, that is not rounding.
constexpr double least_bulk = 1e-9;

Outline closed(Outline outline, ErrorKind fault) {
    std::size_t corners = 0;
    for (const Loop& loop : outline.loops) {
        require_finite(loop, fault);
        corners += loop.size();
    }
    check_corner_count(corners, fault);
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

/// For each part, whether a vertex of it that `is_tested` lies outside the solid whose vertices are
/// `in_solid`.
template <class IsTested, class InSolid>
std::vector<bool> parts_outside(const Mesh& mesh, const std::vector<std::uint32_t>& part_of,
                                const IsTested& is_tested, const InSolid& in_solid) {
    std::vector<bool> is_outside(mesh.positions.size());
    Mesh solid = {.positions = mesh.positions};
    std::ranges::copy_if(mesh.triangles, std::back_inserter(solid.triangles),
                         [&](const Triangle& triangle) { return in_solid(triangle[0]); });
    if (solid.triangles.size() == mesh.triangles.size()) return is_outside;
    const auto faces =
        solid.triangles.empty() ? nullptr : std::make_unique<const Boundary<Face>>(facets_of(solid));
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (is_tested(vertex) && !is_outside[part_of[vertex]])
            is_outside[part_of[vertex]] = !faces || !faces->encloses(mesh.positions[vertex]);
    }
    return is_outside;
}

/// For each triangle of a closed mesh, whether its part faces the wrong way. A mirrored copy of a part faces
/// inwards, and so does a cavity, which is right.
std::vector<bool> inward_triangles(const Mesh& mesh) {
    const std::vector<std::uint32_t> part_of = parts_of(mesh.triangles, mesh.positions.size());
    const glm::dvec3 centre = bounds_of(mesh).centre();
    std::map<std::uint32_t, double> volumes;
    for (const Triangle& triangle : mesh.triangles)
        volumes[part_of[triangle[0]]] +=
            glm::dot(glm::dvec3(mesh.positions[triangle[0]]) - centre, area_normal(mesh, triangle));
    // The largest part is no cavity.
    const auto magnitude = [](const auto& part) { return std::abs(part.second); };
    const bool is_largest_inward = std::ranges::max_element(volumes, {}, magnitude)->second < 0;
    const auto is_contrary = [&](std::uint32_t vertex) {
        return (volumes[part_of[vertex]] < 0) != is_largest_inward;
    };

    const auto is_usual = [&](std::uint32_t vertex) { return !is_contrary(vertex); };
    const std::vector<bool> is_mirrored = parts_outside(mesh, part_of, is_contrary, is_usual);
    const auto is_in_mirrored = [&](std::uint32_t vertex) -> bool { return is_mirrored[part_of[vertex]]; };
    // The cavities of a mirrored part were mirrored with it.
    const std::vector<bool> is_apart = parts_outside(mesh, part_of, is_usual, is_in_mirrored);
    std::vector<bool> is_inward;
    is_inward.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const bool differs =
            is_usual(triangle[0]) ? !is_apart[part_of[triangle[0]]] : is_in_mirrored(triangle[0]);
        is_inward.push_back(differs != is_largest_inward);
    }
    return is_inward;
}

Mesh closed(const Mesh& given, ErrorKind fault, const Context& context) {
    Mesh mesh = sound_mesh(given, fault);
    throw_if_stopped(context);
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
    throw_if_stopped(context);
    const std::vector<bool> is_inward = inward_triangles(mesh);
    throw_if_stopped(context);
    for (std::size_t i = 0; i < is_inward.size(); ++i) {
        if (is_inward[i]) std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
    }
    const double diagonal = glm::length(bounds_of(mesh).size());
    if (!(signed_volume(mesh) > least_bulk * diagonal * diagonal * diagonal))
        fail(fault, "The mesh encloses no volume. Give a solid.");
    return welded(mesh);
}

}  // namespace

bool has_contrary_parts(const Mesh& mesh) {
    const std::vector<bool> is_inward = inward_triangles(mesh);
    return std::ranges::count(is_inward, !is_inward.front()) > 0;
}

void check_corner_count(std::size_t count, ErrorKind fault) {
    if (count > most_corners)
        fail(fault, "The outline has {} corners, and the most is {}. Simplify it.", count, most_corners);
}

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

Figure closed_figure(const Figure& figure, ErrorKind fault, const Context& context) {
    if (const Mesh* mesh = std::get_if<Mesh>(&figure)) return closed(*mesh, fault, context);
    return closed(std::get<Outline>(figure), fault);
}

}  // namespace tafoni
