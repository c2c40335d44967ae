#include "pile/stage.h"

#include "core/math.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr int picture_width = 1600;
/// Height over width, for a low pile and for a tall one.
constexpr Range picture_shapes = {0.42, 0.75};
/// Across the picture, as the tangent of half the angle.
constexpr double half_view = 0.3;
constexpr double margin = 1.06;
/// The ground shown reaches this many times the pile's size beyond it, or farther if it is flat.
constexpr double ground_reach = 1.25;
constexpr glm::vec4 earth = {0.15F, 0.135F, 0.1F, 1};

Node ground_node(const Ground& ground, const Box& pile, const glm::dvec3& origin) {
    const double reach = ground_reach * glm::length(pile.size()) * (ground.is_flat() ? 6 : 1);
    Mesh mesh;
    for (const Polygon& facet : ground.facets_under(
             {from_above(origin + pile.low) - reach, from_above(origin + pile.high) + reach})) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const glm::dvec3& point : facet) mesh.positions.emplace_back(point - origin);
        for (std::uint32_t i = 2; i < facet.size(); ++i)
            mesh.triangles.push_back({first, first + i - 1, first + i});
    }
    return {"ground", std::make_shared<const Mesh>(with_normals(welded(mesh))),
            std::make_shared<const Material>(Material{.color = earth})};
}

/// From the south, or from down the slope, and from higher up for a pile that lies flat.
glm::dvec3 towards_eye(const Ground& ground, const Box& pile, const glm::dvec3& origin) {
    const glm::dvec3 size = pile.size();
    const glm::dvec2 middle = from_above(origin + pile.centre());
    const double step = glm::length(size) / 2;
    const auto fall = [&](const glm::dvec2& way) {
        return (ground.height_at(middle - way * step) - ground.height_at(middle + way * step)) / (2 * step);
    };
    const glm::dvec2 downhill = {fall({1, 0}), fall({0, 1})};
    const glm::dvec2 heading = glm::length(downhill) > 0.1 ? glm::normalize(downhill)
                               : size.z > 1.5 * size.x     ? glm::dvec2(1, 0)
                                                           : glm::dvec2(0, 1);
    const double lowness = math::smoothstep(0.25, 0.05, size.y / std::min(size.x, size.z));
    return glm::normalize(
        on_ground(heading + 0.36 * glm::dvec2(heading.y, -heading.x), 0.44 + 0.5 * lowness));
}

/// Sets the nearest camera that sees all of the rocks, and the picture's shape.
void frame(Shot& shot, const glm::dvec3& back) {
    const glm::dvec3 right = glm::normalize(glm::dvec3(back.z, 0, -back.x));
    const glm::dmat3 axes = {right, glm::cross(back, right), back};
    Box seen;
    for (const Node& node : shot.scene.nodes) seen.add(node.transform.translation * axes);
    const double shape = std::clamp((seen.size().y + 0.15 * seen.size().x + 1e-9) / (seen.size().x + 1e-9),
                                    picture_shapes.low, picture_shapes.high);
    const glm::dvec2 slopes = glm::dvec2(half_view, half_view * shape) / margin;

    // Each side of the view is pushed out until it clears every rock.
    glm::dvec2 high(-1e300);
    glm::dvec2 low(-1e300);
    for (const Node& node : shot.scene.nodes) {
        const glm::dvec3 point = node.transform.translation * axes;
        high = glm::max(high, slopes * point.z + glm::dvec2(point) + node.transform.scale);
        low = glm::max(low, slopes * point.z - glm::dvec2(point) + node.transform.scale);
    }
    const glm::dvec2 distances = (high + low) / (2.0 * slopes);
    const glm::dvec3 eye = {(high - low) / 2.0, std::max(distances.x, distances.y)};
    shot.pixels = {picture_width, static_cast<int>(picture_width * shape)};
    shot.camera = {axes * eye, axes * glm::dvec3(eye.x, eye.y, seen.low.z),
                   static_cast<float>(2 * math::atan(half_view * shape) / math::radians(1))};
}

}  // namespace

Shot staged(Scene rocks, const Ground& ground) {
    Box pile;
    for (const Node& node : rocks.nodes) {
        pile.add(node.transform.translation - node.transform.scale / 2);
        pile.add(node.transform.translation + node.transform.scale / 2);
    }
    // Near the origin, the ray tracer's floats are finest.
    const glm::dvec3 step = pile.centre();
    for (Node& node : rocks.nodes) node.transform.translation -= step;
    rocks.origin += step;
    pile = {pile.low - step, pile.high - step};

    Shot shot = {.scene = std::move(rocks), .sky = ground.exists() ? Sky::day : Sky::space};
    frame(shot, towards_eye(ground, pile, shot.scene.origin));
    if (ground.exists()) shot.scene.nodes.push_back(ground_node(ground, pile, shot.scene.origin));
    return shot;
}

}  // namespace tafoni::pile
