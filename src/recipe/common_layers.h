// What the layers of several generators have in common.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/asset/model.h>

#include <span>
#include <string_view>

namespace tafoni {

using Request = const LayerRequest&;

/// In the mesh of the usual set, and in any. Editors take minutes to open more nodes.
inline constexpr std::size_t most_usual_nodes = 10000;
inline constexpr std::size_t most_nodes = 500000;

/// A layer that these parameters do not give.
template <class T>
Layer refused(const std::string& name, std::string_view reason) {
    return {.name = name, .make = LayerMaker<T>(), .refusal = "'" + name + "' " + std::string(reason)};
}

/// For `Layer::colliders`: a hull around each node that is not flat.
std::vector<Node> hull_of_each(const Scene& scene, const Context& context);

/// Tells the user of an origin that was moved for the sake of 32-bit floats.
void remark_on_origin(const Scene& scene, Request request);

/// The finest level of each, in a row along X.
Scene model_row(std::span<const Model> models);

/// What is known of a model before it is made.
struct Prototype {
    std::string name;
    std::size_t levels = 1;
};

/// The layer "prototypes". A folder gets a file for each shape and level of detail.
Layer prototypes_layer(std::span<const Prototype> shapes, const LayerMaker<std::vector<Model>>& models);

}  // namespace tafoni
