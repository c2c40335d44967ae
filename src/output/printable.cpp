#include "output/printable.h"

#include "core/fail.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"
#include "geometry/vectors.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>
#include <numbers>

namespace tafoni {

namespace {

/// Under the lowest ground, as a share of the longest side.
constexpr double base_thickness = 0.02;
/// In millimetres. No printer makes a smaller part, and floats would fold its triangles.
constexpr double least_part = 0.05;

/// Walls go down from the border to a base, which is a fan since a window is convex.
Mesh solid_under(const Mesh& ground) {
    const Box box = bounds_of(ground);
    const double level = box.low.y - base_thickness * most_of(box.size());
    Mesh solid = {.positions = ground.positions, .triangles = ground.triangles};
    const auto add_below = [&](const glm::dvec3& position) {
        solid.positions.emplace_back(position.x, level, position.z);
        return static_cast<std::uint32_t>(solid.positions.size() - 1);
    };
    const std::uint32_t middle = add_below(box.centre());
    const HalfEdges edges(ground.triangles, ground.positions.size());
    for (HalfEdges::Edge edge = 0; edge < edges.size(); ++edge) {
        if (edges.twin(edge) != HalfEdges::none) continue;
        const std::uint32_t from = edges.from(edge);
        const std::uint32_t to = edges.to(edge);
        const std::uint32_t under_from = add_below(ground.positions[from]);
        const std::uint32_t under_to = add_below(ground.positions[to]);
        solid.triangles.insert(
            solid.triangles.end(),
            {{to, from, under_from}, {to, under_from, under_to}, {under_to, under_from, middle}});
    }
    return solid;
}

/// Joins the seams that textures needed, and refuses what is still open.
void close_meshes(Scene& scene, const Context& context) {
    std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> closed;
    for (Node& node : scene.nodes) {
        std::shared_ptr<const Mesh>& mesh = closed[node.mesh];
        if (!mesh) {
            throw_if_stopped(context);
            mesh = std::make_shared<const Mesh>(welded(*node.mesh));
            if (find_leaks(*mesh).open_edges > 0)
                fail(ErrorKind::bad_value, "The mesh '{}' is open, so it cannot be printed. Fill its holes.",
                     node.name);
        }
        node = {node.name, mesh, nullptr, node.transform};
    }
}

Box box_around(const Node& node) {
    const auto& [move, turn, scale] = node.transform;
    const glm::dmat3 matrix = glm::mat3_cast(turn) * scale;
    Box box;
    for (const glm::vec3& position : node.mesh->positions) box.add(move + matrix * glm::dvec3(position));
    return box;
}

/// A mesh for a game leaves its detail to textures, which a print lacks.
void remark_on_facets(const Node& part, const LayerRequest& request) {
    constexpr double visible_millimetres = 1;
    double twice_area = 0;
    for (const Triangle& triangle : part.mesh->triangles)
        twice_area += glm::length(area_normal(*part.mesh, triangle));
    const double side =
        part.transform.scale * std::sqrt(twice_area / static_cast<double>(part.mesh->triangles.size()));
    if (side > visible_millimetres)
        request.remark(
            fmt::format("The print's facets are about {:.1f} mm wide, and it has no textures. For finer "
                        "relief, raise --triangles, --subdivisions or --samples.",
                        side));
}

}  // namespace

Printable printable(Scene scene, bool is_window, double size, const LayerRequest& request) {
    if (scene.nodes.empty())
        fail(ErrorKind::bad_value, "There is nothing here to print. Ask for a larger part of it.");
    if (is_window)
        scene.nodes = {{"ground", std::make_shared<const Mesh>(solid_under(*scene.nodes.front().mesh))}};
    close_meshes(scene, request.context);

    const glm::dquat to_z_up = {1 / std::numbers::sqrt2, 1 / std::numbers::sqrt2, 0, 0};
    Box whole;
    std::vector<double> sides;
    for (Node& node : scene.nodes) {
        throw_if_stopped(request.context);
        node.transform = {to_z_up * node.transform.translation, to_z_up * node.transform.rotation,
                          node.transform.scale};
        const Box box = box_around(node);
        whole.add(box.low);
        whole.add(box.high);
        sides.push_back(most_of(box.size()));
    }

    const double scale = 1000 * size / most_of(whole.size());
    Printable print = {.millimetres = whole.size() * scale, .reduction = 1000 / scale};
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (sides[i] * scale < least_part) continue;
        Transform& transform = print.scene.nodes.emplace_back(scene.nodes[i]).transform;
        transform = {(transform.translation - whole.low) * scale, transform.rotation,
                     transform.scale * scale};
    }
    const std::size_t kept = print.scene.nodes.size();
    if (kept == 0)
        fail(ErrorKind::bad_value, "Every part would be under {} mm. Give a larger --print-size.",
             least_part);
    if (kept < scene.nodes.size())
        request.remark(fmt::format("{} parts would be under {} mm, and are left out.",
                                   scene.nodes.size() - kept, least_part));
    if (kept == 1) remark_on_facets(print.scene.nodes.front(), request);
    if (kept > 1) request.remark(fmt::format("The print is {} closed parts, which are not joined.", kept));
    return print;
}

}  // namespace tafoni
