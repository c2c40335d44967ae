// Sets up the perspective preview of a space filling (a packing of ever smaller shapes). The result is a
// `Shot`, which is the ray tracer's input: a scene of the shapes on a floor, a camera and an image size. Y is
// up.
#include <tafoni/fill/layers.h>

#include "asset/srgb.h"
#include "core/vector_math.h"
#include "fill/resolved_plan.h"
#include "fill/scene.h"
#include "geometry/primitives.h"
#include "platform/float_mode.h"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace tafoni {
namespace {

using fill::ResolvedPlan;

constexpr std::size_t max_shapes_in_shot = 200000;

/// The floor's half-width in diagonals of the container, and its thickness over its width.
constexpr double floor_half_width = 6;
constexpr double floor_thickness = 0.001;
constexpr glm::vec3 floor_color = {0.42F, 0.4F, 0.37F};
/// Only this many of the largest shapes are searched for the lowest point.
constexpr std::size_t floor_search_shapes = 200;

/// How far past the container's middle a cutaway extends, as a fraction of each side.
constexpr double cutaway_depth = 0.15;

/// A wide slab that the lowest shape just touches. If a 2D filling has 3D models, such as rocks, the slab is
/// at Y = 0 instead, so that they lie half buried. `box` is the container's bounds in the scene's
/// coordinates.
Node floor_under(const Scene& scene, const Box& box, const ResolvedPlan& plan, const FillLook& look) {
    const bool models_half_buried =
        plan.dimensions == 2 &&
        std::ranges::any_of(plan.prototypes, [](const auto& each) { return each.model != nullptr; });
    const glm::vec3 color = models_half_buried ? linear_rgb(look.background) : floor_color;
    double floor_y = box.low.y;
    for (std::size_t i = 0; !models_half_buried && i < std::min(scene.nodes.size(), floor_search_shapes); ++i)
        floor_y =
            std::min(floor_y, bounds_of(transformed(*scene.nodes[i].mesh, scene.nodes[i].transform)).low.y);
    const double half_width = floor_half_width * math::length(box.size());
    return {"floor",
            std::make_shared<const Mesh>(box_mesh({1, floor_thickness, 1})),
            std::make_shared<const Material>(Material{"floor", {color, 1}}),
            {.translation = {box.centre().x, floor_y - floor_thickness * half_width, box.centre().z},
             .scale = half_width}};
}

/// A camera for a container of `size` centred on the origin. It looks down more steeply on a flat filling,
/// and stands further from a periodic 3D one, whose shapes stick out.
Camera camera_for(const ResolvedPlan& plan, const glm::dvec3& size) {
    const bool is_3d = plan.dimensions == 3;
    const glm::dvec3 towards_eye =
        math::normalize(is_3d ? glm::dvec3(0.62, 0.55, 1) : glm::dvec3(0.2, 0.95, 1));
    const double distance_in_diagonals = is_3d ? (plan.container.periodic ? 2.1 : 1.8) : 1.45;
    return {.eye = towards_eye * (math::length(size) * distance_in_diagonals),
            .target = {0, -0.08 * size.y, 0},
            .field_of_view = 30};
}

}  // namespace

Shot fill_shot(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    const ResolvedPlan& plan = filling.plan.layout();
    Scene scene = fill::scene_of(filling, look, context, max_shapes_in_shot, fill::unlimited);
    const Box box = {plan.container.box.low - scene.origin, plan.container.box.high - scene.origin};
    scene.nodes.push_back(floor_under(scene, box, plan, look));
    // Centre the scene on the container.
    scene.origin += box.centre();
    for (Node& node : scene.nodes) node.transform.translation -= box.centre();
    return {std::move(scene), camera_for(plan, box.size()), {look.pixels, look.pixels * 3 / 4}};
}

// The same preview with one corner removed, to show the inside of a 3D filling in a built-in container.
Shot fill_cutaway(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    Shot shot = fill_shot(filling, look, context);
    const ResolvedPlan& plan = filling.plan.layout();
    if (plan.dimensions < 3 || plan.params.container.file.value) return shot;
    // Remove the shapes in the corner nearest the camera: those well beyond `corner` on all three axes.
    const glm::dvec3 corner = -cutaway_depth * plan.container.box.size();
    std::erase_if(shot.scene.nodes, [&](const Node& node) {
        return glm::all(glm::greaterThan(node.transform.translation - 0.5 * node.transform.scale, corner));
    });
    return shot;
}

}  // namespace tafoni
