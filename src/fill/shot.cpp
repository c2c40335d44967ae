// A filling's scene, staged for a picture: on a floor, and before a camera.
#include <tafoni/fill/layers.h>

#include "asset/srgb.h"
#include "core/float_mode.h"
#include "fill/layout.h"
#include "fill/scene.h"
#include "geometry/primitives.h"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace tafoni {
namespace {

using fill::Layout;

constexpr std::size_t most_shapes_in_shot = 200000;

/// Half the floor's width in diagonals of the container, and its thickness over its width.
constexpr double floor_reach = 6;
constexpr double floor_thickness = 0.001;
constexpr glm::vec3 floor_color = {0.42F, 0.4F, 0.37F};
/// The lowest point is sought among only so many of the largest shapes.
constexpr std::size_t shapes_on_floor = 200;

/// How far past the middle a cutaway reaches, as a share of each side.
constexpr double cutaway_depth = 0.15;

/// A wide slab that the lowest shape just touches, or that models in a plane lie bedded in.
Node floor_under(const Scene& scene, const Box& box, const Layout& layout, const FillLook& look) {
    const bool is_bed =
        layout.dimensions == 2 &&
        std::ranges::any_of(layout.prototypes, [](const auto& each) { return each.model != nullptr; });
    const glm::vec3 color = is_bed ? light_of(look.background) : floor_color;
    double level = box.low.y;
    for (std::size_t i = 0; !is_bed && i < std::min(scene.nodes.size(), shapes_on_floor); ++i)
        level = std::min(level, bounds_of(transformed(*scene.nodes[i].mesh, scene.nodes[i].transform)).low.y);
    const double reach = floor_reach * glm::length(box.size());
    return {
        "floor",
        std::make_shared<const Mesh>(box_mesh({1, floor_thickness, 1})),
        std::make_shared<const Material>(Material{"floor", {color, 1}}),
        {.translation = {box.centre().x, level - floor_thickness * reach, box.centre().z}, .scale = reach}};
}

/// For a container of this size about the origin. It looks down more steeply on a flat filling, and stands
/// further from a periodic solid, whose shapes stick out.
Camera camera_for(const Layout& layout, const glm::dvec3& size) {
    const bool solid = layout.dimensions == 3;
    const glm::dvec3 view = glm::normalize(solid ? glm::dvec3(0.62, 0.55, 1) : glm::dvec3(0.2, 0.95, 1));
    const double diagonals = solid ? (layout.container.periodic ? 2.1 : 1.8) : 1.45;
    return {
        .eye = view * (glm::length(size) * diagonals), .target = {0, -0.08 * size.y, 0}, .field_of_view = 30};
}

}  // namespace

Shot fill_shot(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    const Layout& layout = filling.plan.layout();
    Scene scene = fill::scene_of(filling, look, context, most_shapes_in_shot, fill::any_number);
    const Box box = {layout.container.box.low - scene.origin, layout.container.box.high - scene.origin};
    scene.nodes.push_back(floor_under(scene, box, layout, look));
    scene.origin += box.centre();
    for (Node& node : scene.nodes) node.transform.translation -= box.centre();
    return {std::move(scene), camera_for(layout, box.size()), {look.pixels, look.pixels * 3 / 4}};
}

Shot fill_cutaway(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    Shot shot = fill_shot(filling, look, context);
    const Layout& layout = filling.plan.layout();
    if (layout.dimensions < 3 || layout.params.container.file.value) return shot;
    const glm::dvec3 corner = -cutaway_depth * layout.container.box.size();
    std::erase_if(shot.scene.nodes, [&](const Node& node) {
        return glm::all(glm::greaterThan(node.transform.translation - 0.5 * node.transform.scale, corner));
    });
    return shot;
}

}  // namespace tafoni
