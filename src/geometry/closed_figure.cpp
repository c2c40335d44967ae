#include "geometry/closed_figure.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/facet_bvh.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"

#include <glm/common.hpp>

#include <algorithm>
#include <map>

namespace tafoni {
namespace {

constexpr std::size_t max_outline_corners = 200000;
constexpr std::size_t max_mesh_triangles = 2000000;
/// A volume below this fraction of the cube of the mesh's diagonal is rounding error.
constexpr double min_relative_volume = 1e-9;

Outline closed(Outline outline, ErrorKind error_kind) {
    std::size_t corners = 0;
    for (const Loop& loop : outline.loops) {
        require_finite(loop, error_kind);
        corners += loop.size();
    }
    check_corner_count(corners, error_kind);
    outline.loops = oriented(std::move(outline.loops));
    if (!(area_of(outline.loops) > 0))
        fail(error_kind, "The outline encloses nothing. Give it a closed loop.");
    const auto [low, high] = outline.canvas;
    require_finite(std::array{low, high}, error_kind);
    // The canvas grows to hold the loops.
    const Rectangle loop_bounds = bounds_of(outline.loops);
    const bool has_canvas = low.x < high.x && low.y < high.y;
    outline.canvas = has_canvas ? Rectangle{glm::min(loop_bounds.low, low), glm::max(loop_bounds.high, high)}
                                : loop_bounds;
    return outline;
}

/// A *part* is a connected component, and `part_of` maps each vertex to its part's number. The predicates
/// take a vertex, and select two sets of parts: `in_solid` those that form a solid, and `is_tested` those to
/// test against it. The result, indexed by part number, is true for each tested part that has a vertex
/// outside the solid.
template <class IsTested, class InSolid>
std::vector<bool> parts_outside(const Mesh& mesh, const std::vector<std::uint32_t>& part_of,
                                const IsTested& is_tested, const InSolid& in_solid) {
    std::vector<bool> is_outside(mesh.positions.size());
    Mesh solid = {.positions = mesh.positions};
    std::ranges::copy_if(mesh.triangles, std::back_inserter(solid.triangles),
                         [&](const Triangle& triangle) { return in_solid(triangle[0]); });
    if (solid.triangles.size() == mesh.triangles.size()) return is_outside;
    const auto faces =
        solid.triangles.empty() ? nullptr : std::make_unique<const FacetBvh<Face>>(facets_of(solid));
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (is_tested(vertex) && !is_outside[part_of[vertex]])
            is_outside[part_of[vertex]] = !faces || !faces->encloses(mesh.positions[vertex]);
    }
    return is_outside;
}

/// For each triangle of a closed mesh, whether its part has the wrong winding. A mirrored copy of a part
/// faces inwards and is wrong. A cavity also faces inwards, but is right.
std::vector<bool> inward_triangles(const Mesh& mesh) {
    const std::vector<std::uint32_t> part_of = connected_parts(mesh.triangles, mesh.positions.size());
    const glm::dvec3 centre = bounds_of(mesh).centre();
    // Six times each part's signed volume, which is negative if the part faces inwards.
    std::map<std::uint32_t, double> volumes;
    for (const Triangle& triangle : mesh.triangles)
        volumes[part_of[triangle[0]]] +=
            math::dot(glm::dvec3(mesh.positions[triangle[0]]) - centre, area_normal(mesh, triangle));
    // The largest part cannot be a cavity, so it sets the reference winding.
    const auto magnitude = [](const auto& part) { return std::abs(part.second); };
    const bool is_largest_inward = std::ranges::max_element(volumes, {}, magnitude)->second < 0;
    const auto opposes_largest = [&](std::uint32_t vertex) {
        return (volumes[part_of[vertex]] < 0) != is_largest_inward;
    };

    const auto matches_largest = [&](std::uint32_t vertex) { return !opposes_largest(vertex); };
    // A part of the opposite winding is a cavity if it lies within those of the reference winding. Otherwise
    // it is a mirrored copy.
    const std::vector<bool> is_mirrored = parts_outside(mesh, part_of, opposes_largest, matches_largest);
    const auto is_in_mirrored = [&](std::uint32_t vertex) -> bool { return is_mirrored[part_of[vertex]]; };
    // The cavities of a mirrored part were mirrored with it, so they have the reference winding and must be
    // flipped too.
    const std::vector<bool> is_outside_mirrored =
        parts_outside(mesh, part_of, matches_largest, is_in_mirrored);
    std::vector<bool> is_inward;
    is_inward.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const bool is_wrong_for_reference = matches_largest(triangle[0])
                                                ? !is_outside_mirrored[part_of[triangle[0]]]
                                                : is_in_mirrored(triangle[0]);
        is_inward.push_back(is_wrong_for_reference != is_largest_inward);
    }
    return is_inward;
}

Mesh closed(const Mesh& input, ErrorKind error_kind, const Context& context) {
    Mesh mesh = validated_mesh(input, error_kind);
    throw_if_stopped(context);
    const EdgeDefects defects = find_edge_defects(mesh);
    if (defects.open_edges > 0) {
        fail(error_kind,
             "The mesh is open along {} edges, so it has no inside. Fill its holes, and merge vertices by "
             "distance.",
             defects.open_edges);
    }
    if (defects.flipped_edges > 0) {
        fail(error_kind,
             "The mesh's faces disagree about which side is out, along {} edges. Recalculate its normals.",
             defects.flipped_edges);
    }
    throw_if_stopped(context);
    const std::vector<bool> is_inward = inward_triangles(mesh);
    throw_if_stopped(context);
    for (std::size_t i = 0; i < is_inward.size(); ++i) {
        if (is_inward[i]) std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
    }
    const double diagonal = math::length(bounds_of(mesh).size());
    if (!(signed_volume(mesh) > min_relative_volume * diagonal * diagonal * diagonal))
        fail(error_kind, "The mesh encloses no volume. Give a solid.");
    return welded(mesh);
}

}  // namespace

bool has_mixed_winding(const Mesh& mesh) {
    const std::vector<bool> is_inward = inward_triangles(mesh);
    return std::ranges::count(is_inward, !is_inward.front()) > 0;
}

void check_corner_count(std::size_t count, ErrorKind error_kind) {
    if (count > max_outline_corners)
        fail(error_kind, "The outline has {} corners, and the most is {}. Simplify it.", count,
             max_outline_corners);
}

void check_triangle_count(std::size_t count, ErrorKind error_kind) {
    if (count > max_mesh_triangles)
        fail(error_kind, "The mesh has {} triangles, and the most is {}. Decimate it.", count,
             max_mesh_triangles);
}

Mesh validated_mesh(const Mesh& input, ErrorKind error_kind) {
    require_finite(input.positions, error_kind);
    check_triangle_count(input.triangles.size(), error_kind);
    for (const Triangle& triangle : input.triangles) {
        if (std::ranges::max(triangle) >= input.positions.size())
            fail(error_kind, "A triangle names a vertex that the mesh does not have. Export it again.");
    }
    Mesh mesh = welded(input);
    if (mesh.triangles.empty()) fail(error_kind, "The mesh has no face with an area. Export it again.");
    return mesh;
}

Figure closed_figure(const Figure& figure, ErrorKind error_kind, const Context& context) {
    if (const Mesh* mesh = std::get_if<Mesh>(&figure)) return closed(*mesh, error_kind, context);
    return closed(std::get<Outline>(figure), error_kind);
}

}  // namespace tafoni
