// Helpers for building layers (a generator's named outputs), which several generators share.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/asset/model.h>

#include <span>
#include <string_view>

namespace tafoni {

using Request = const LayerRequest&;

/// Limits on a scene's nodes. The lower applies when the mesh is one of a folder's default files, and the
/// higher when the user asks for it explicitly. Editors take minutes to open more.
inline constexpr std::size_t max_default_nodes = 10000;
inline constexpr std::size_t max_named_nodes = 500000;

/// A layer of type T that the current parameters cannot give. Asking for it reports `reason`.
template <class T>
Layer unavailable_layer(const std::string& name, std::string_view reason) {
    return {.name = name, .make = LayerMaker<T>(), .refusal = "'" + name + "' " + std::string(reason)};
}

/// For `Layer::colliders`: a convex hull around each node that is not flat.
std::vector<Node> convex_hull_of_each(const Scene& scene, const Context& context);

/// Tells the user if the scene's origin was moved to keep its 32-bit coordinates precise.
void remark_on_origin(const Scene& scene, Request request);

/// The finest level of each model, in a row along X.
Scene model_row(std::span<const Model> models);

/// A shared shape's name and number of levels of detail, which are known before its model is built.
struct PrototypeInfo {
    std::string name;
    std::size_t levels = 1;
    std::shared_ptr<const Mesh> collider;  ///< As in `Model`.
};

/// The layer "prototypes": the meshes that instances share. `shapes[i]` describes element i of what `models`
/// returns. Saved to one file, they stand in a row. Saved to a folder, each shape and level of detail gets a
/// file.
Layer prototypes_layer(std::span<const PrototypeInfo> shapes, const LayerMaker<std::vector<Model>>& models);

}  // namespace tafoni
