#include "product/common_layers.h"

#include <tafoni/core/error.h>
#include <tafoni/rock/physics.h>

#include "core/text.h"
#include "core/work.h"
#include "product/kit_layers.h"

#include <fmt/format.h>

namespace tafoni {

std::vector<Node> convex_hull_of_each(const Scene& scene, const Context& context) {
    std::vector<Node> hulls(scene.nodes.size());
    parallel_for(context, hulls.size(), [&](std::size_t index) {
        const Node& node = scene.nodes[index];
        try {
            hulls[index] = {node.name, std::make_shared<const Mesh>(convex_collider(*node.mesh)), nullptr,
                            node.transform};
        } catch (const Error& error) {
            // A flat mesh, such as a user's grass billboard, has no volume to collide with.
            if (error.kind() != ErrorKind::bad_value) throw;
        }
    });
    std::erase_if(hulls, [](const Node& hull) { return !hull.mesh; });
    return hulls;
}

void remark_on_origin(const Scene& scene, Request request) {
    if (scene.origin == glm::dvec3(0)) return;
    request.remark(
        fmt::format("The mesh is relative to {},{},{}, since 32-bit floats are too coarse so far out.",
                    scene.origin.x, scene.origin.y, scene.origin.z));
}

Scene model_row(std::span<const Model> models) {
    // Models have a radius of 1, so this leaves a gap.
    constexpr double stride = 2.5;
    Scene scene;
    for (const Model& model : models) {
        const auto& [mesh, material] = model.levels.front();
        const Transform place = {.translation = {stride * static_cast<double>(scene.nodes.size()), 0, 0}};
        scene.nodes.push_back({model.name, mesh, material, place});
    }
    return scene;
}

namespace {

/// For `Layer::colliders`, of a scene with a node for each of `shapes`: its own collider, or else its hull.
auto colliders_of(std::span<const PrototypeInfo> shapes) {
    return [own = std::vector(shapes.begin(), shapes.end())](Scene scene, const Context& context) {
        for (std::size_t i = 0; i < own.size(); ++i) {
            if (own[i].collider) scene.nodes[i].mesh = own[i].collider;
        }
        std::erase_if(scene.nodes, [](const Node& node) { return node.mesh->triangles.empty(); });
        return convex_hull_of_each(scene, context);
    };
}

}  // namespace

Layer prototypes_layer(std::span<const PrototypeInfo> shapes, const LayerMaker<std::vector<Model>>& models) {
    Layer layer = {.name = "prototypes",
                   .make = [models](Request request) { return model_row(models(request)); },
                   .colliders = colliders_of(shapes)};
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const std::size_t levels = shapes[shape].levels;
        for (std::size_t level = 0; level < levels; ++level) {
            const std::string name = level_name(shapes[shape].name, level, levels);
            const auto make = [=](Request request) {
                const auto [mesh, material] = models(request)[shape].levels[level];
                return Scene{{{name, mesh, material}}};
            };
            layer.parts.push_back({.name = "prototypes/" + safe_name(name), .make = make});
            if (level == 0) layer.parts.back().colliders = colliders_of(shapes.subspan(shape, 1));
        }
    }
    return layer;
}

}  // namespace tafoni
