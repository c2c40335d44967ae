#include "pile/preview.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr int preview_width = 1600;
/// Height over width, for a low pile and for a tall one.
constexpr Range preview_aspect_limits = {0.42, 0.75};
/// The tangent of half the horizontal field of view.
constexpr double tan_half_fov = 0.3;
constexpr double framing_margin = 1.06;
/// The ground extends this many times the pile's size beyond the pile, or farther if it is flat.
constexpr double ground_margin = 1.25;
constexpr int flat_ground_factor = 6;
constexpr glm::vec4 ground_color = {0.15F, 0.135F, 0.1F, 1};

/// A mesh of the ground round the box `pile`. Both are relative to `origin`.
Node ground_node(const GroundSurface& ground, const Box& pile, const glm::dvec3& origin) {
    const double margin =
        ground_margin * math::length(pile.size()) * (ground.is_flat() ? flat_ground_factor : 1);
    Mesh mesh;
    for (const Polygon& facet : ground.facets_under(
             {from_above(origin + pile.low) - margin, from_above(origin + pile.high) + margin})) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const glm::dvec3& point : facet) mesh.positions.emplace_back(point - origin);
        for (std::uint32_t i = 2; i < facet.size(); ++i)
            mesh.triangles.push_back({first, first + i - 1, first + i});
    }
    return {"ground", std::make_shared<const Mesh>(with_normals(welded(mesh))),
            std::make_shared<const Material>(Material{.color = ground_color})};
}

/// The direction to the camera: from the south or from downhill, and from higher up for a low, wide pile.
glm::dvec3 towards_eye(const GroundSurface& ground, const Box& pile, const glm::dvec3& origin) {
    const glm::dvec3 size = pile.size();
    const glm::dvec2 middle = from_above(origin + pile.centre());
    const double step = math::length(size) / 2;
    const auto descent_along = [&](const glm::dvec2& direction) {
        return (ground.height_at(middle - direction * step) - ground.height_at(middle + direction * step)) /
               (2 * step);
    };
    const glm::dvec2 downhill = {descent_along({1, 0}), descent_along({0, 1})};
    // Look from downhill on a slope, from the east if the pile is long in Z, and otherwise from the south.
    const glm::dvec2 horizontal = math::length(downhill) > 0.1 ? math::normalize(downhill)
                                  : size.z > 1.5 * size.x      ? glm::dvec2(1, 0)
                                                               : glm::dvec2(0, 1);
    // Turn about 20 degrees aside for a three-quarter view, and rise as the pile gets lower.
    const double lowness = math::smoothstep(0.25, 0.05, size.y / std::min(size.x, size.z));
    return math::normalize(
        on_ground(horizontal + 0.36 * glm::dvec2(horizontal.y, -horizontal.x), 0.44 + 0.5 * lowness));
}

/// Sets the picture's size, and the nearest camera in the direction `to_eye` that sees all of the rocks.
void frame_rocks(Shot& shot, const glm::dvec3& to_eye) {
    const glm::dvec3 right = math::normalize(glm::dvec3(to_eye.z, 0, -to_eye.x));
    const glm::dmat3 view_axes = {right, math::cross(to_eye, right), to_eye};
    Box view_bounds;
    for (const Node& node : shot.scene.nodes) view_bounds.add(node.transform.translation * view_axes);
    const double aspect = std::clamp(
        (view_bounds.size().y + 0.15 * view_bounds.size().x + 1e-9) / (view_bounds.size().x + 1e-9),
        preview_aspect_limits.low, preview_aspect_limits.high);
    const glm::dvec2 tan_half_angles = glm::dvec2(tan_half_fov, tan_half_fov * aspect) / framing_margin;

    // In view space, each side plane of the frustum is +-x + tan * z = offset, and likewise for y. Find the
    // least offsets that put every rock inside. Each opposite pair of planes then meets at some distance, and
    // the eye goes at the larger of the two.
    glm::dvec2 right_top(-1e300);
    glm::dvec2 left_bottom(-1e300);
    for (const Node& node : shot.scene.nodes) {
        const glm::dvec3 point = node.transform.translation * view_axes;
        right_top = glm::max(right_top, tan_half_angles * point.z + glm::dvec2(point) + node.transform.scale);
        left_bottom =
            glm::max(left_bottom, tan_half_angles * point.z - glm::dvec2(point) + node.transform.scale);
    }
    const glm::dvec2 distances = (right_top + left_bottom) / (2.0 * tan_half_angles);
    const glm::dvec3 eye = {(right_top - left_bottom) / 2.0, std::max(distances.x, distances.y)};
    shot.pixels = {preview_width, static_cast<int>(preview_width * aspect)};
    shot.camera = {view_axes * eye, view_axes * glm::dvec3(eye.x, eye.y, view_bounds.low.z),
                   static_cast<float>(2 * math::atan(tan_half_fov * aspect) / math::radians(1))};
}

}  // namespace

Shot preview_shot(Scene rocks, const GroundSurface& ground) {
    Box pile;
    for (const Node& node : rocks.nodes) {
        pile.add(node.transform.translation - node.transform.scale / 2);
        pile.add(node.transform.translation + node.transform.scale / 2);
    }
    // Centre the scene on the origin, where the ray tracer's floats are most precise.
    const glm::dvec3 centre = pile.centre();
    for (Node& node : rocks.nodes) node.transform.translation -= centre;
    rocks.origin += centre;
    pile = {pile.low - centre, pile.high - centre};

    Shot shot = {.scene = std::move(rocks), .sky = ground.exists() ? Sky::day : Sky::space};
    frame_rocks(shot, towards_eye(ground, pile, shot.scene.origin));
    if (ground.exists()) shot.scene.nodes.push_back(ground_node(ground, pile, shot.scene.origin));
    return shot;
}

}  // namespace tafoni::pile
