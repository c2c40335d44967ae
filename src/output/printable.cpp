#include "output/printable.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"
#include "geometry/vectors.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace tafoni {

namespace {

/// The thickness of the base below the lowest ground, as a fraction of the longest side.
constexpr double base_thickness = 0.02;
/// In millimetres. No printer makes a smaller part, and floats would fold its triangles.
constexpr double min_part_size = 0.05;

/// Closes a terrain mesh into a solid, with walls from its border down to a flat base. The base is a triangle
/// fan, since the terrain is a rectangle.
Mesh solid_under(const Mesh& ground) {
    const Box box = bounds_of(ground);
    const double base_height = box.low.y - base_thickness * max_component(box.size());
    Mesh solid = {.positions = ground.positions, .triangles = ground.triangles};
    const auto add_below = [&](const glm::dvec3& position) {
        solid.positions.emplace_back(position.x, base_height, position.z);
        return static_cast<std::uint32_t>(solid.positions.size() - 1);
    };
    const std::uint32_t base_centre = add_below(box.centre());
    const HalfEdges edges(ground.triangles, ground.positions.size());
    // Each border edge (one with no twin) gets two triangles of wall and one of the base.
    for (HalfEdges::Edge edge = 0; edge < edges.size(); ++edge) {
        if (edges.twin(edge) != HalfEdges::none) continue;
        const std::uint32_t from = edges.from(edge);
        const std::uint32_t to = edges.to(edge);
        const std::uint32_t under_from = add_below(ground.positions[from]);
        const std::uint32_t under_to = add_below(ground.positions[to]);
        solid.triangles.insert(
            solid.triangles.end(),
            {{to, from, under_from}, {to, under_from, under_to}, {under_to, under_from, base_centre}});
    }
    return solid;
}

/// Welds the vertices that UV seams split, and throws if a mesh is still open.
void close_meshes(Scene& scene, const Context& context) {
    std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> closed;
    for (Node& node : scene.nodes) {
        std::shared_ptr<const Mesh>& mesh = closed[node.mesh];
        if (!mesh) {
            throw_if_stopped(context);
            mesh = std::make_shared<const Mesh>(welded(*node.mesh));
            if (find_edge_defects(*mesh).open_edges > 0)
                fail(ErrorKind::bad_value,
                     "The mesh '{}' is open, like every plant, so it cannot be printed. Close it in a "
                     "modeller.",
                     node.name);
        }
        node = {node.name, mesh, nullptr, node.transform};
    }
}

Box transformed_bounds(const Node& node) {
    const auto& [translation, rotation, scale] = node.transform;
    const glm::dmat3 matrix = math::rotation_matrix(rotation) * scale;
    Box box;
    for (const glm::vec3& position : node.mesh->positions)
        box.add(translation + matrix * glm::dvec3(position));
    return box;
}

/// Warns of visible facets. A game mesh leaves its detail to textures, which a print lacks.
void remark_on_facets(const Node& part, const LayerRequest& request) {
    constexpr double visible_millimetres = 1;
    double twice_area = 0;
    for (const Triangle& triangle : part.mesh->triangles)
        twice_area += math::length(area_normal(*part.mesh, triangle));
    // The side of a right isosceles triangle of the mean area, in millimetres.
    const double side =
        part.transform.scale * std::sqrt(twice_area / static_cast<double>(part.mesh->triangles.size()));
    if (side > visible_millimetres)
        request.remark(
            fmt::format("The print's facets are about {:.1f} mm wide, and it has no textures. For finer "
                        "relief, raise --triangles, --subdivisions or --samples.",
                        side));
}

}  // namespace

Printable printable(Scene scene, bool is_terrain, double longest_side, const LayerRequest& request) {
    if (scene.nodes.empty())
        fail(ErrorKind::bad_value, "There is nothing here to print. Ask for a larger part of it.");
    if (is_terrain)
        scene.nodes = {{"ground", std::make_shared<const Mesh>(solid_under(*scene.nodes.front().mesh))}};
    close_meshes(scene, request.context);

    // Rotate by 90 degrees about X, from Y up to Z up, and measure each part and the whole.
    const glm::dquat to_z_up = {1 / std::numbers::sqrt2, 1 / std::numbers::sqrt2, 0, 0};
    Box scene_bounds;
    std::vector<double> part_sizes;
    for (Node& node : scene.nodes) {
        throw_if_stopped(request.context);
        node.transform = {to_z_up * node.transform.translation, to_z_up * node.transform.rotation,
                          node.transform.scale};
        const Box box = transformed_bounds(node);
        scene_bounds.add(box.low);
        scene_bounds.add(box.high);
        part_sizes.push_back(max_component(box.size()));
    }

    // Scale to millimetres, move the lowest corner to the origin, and drop parts too small to print.
    const double scale = 1000 * longest_side / max_component(scene_bounds.size());
    Printable print = {.size_in_mm = scene_bounds.size() * scale, .scale_denominator = 1000 / scale};
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (part_sizes[i] * scale < min_part_size) continue;
        Transform& transform = print.scene.nodes.emplace_back(scene.nodes[i]).transform;
        transform = {(transform.translation - scene_bounds.low) * scale, transform.rotation,
                     transform.scale * scale};
    }
    const std::size_t part_count = print.scene.nodes.size();
    if (part_count == 0)
        fail(ErrorKind::bad_value, "Every part would be under {} mm. Give a larger --print-size.",
             min_part_size);
    if (part_count < scene.nodes.size())
        request.remark(fmt::format("{} parts would be under {} mm, and are left out.",
                                   scene.nodes.size() - part_count, min_part_size));
    if (part_count == 1) remark_on_facets(print.scene.nodes.front(), request);
    if (part_count > 1)
        request.remark(fmt::format("The print is {} closed parts, which are not joined.", part_count));
    return print;
}

}  // namespace tafoni
