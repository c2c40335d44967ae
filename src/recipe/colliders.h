#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// For `Layer::colliders`: a hull around each node that is not flat.
std::vector<Node> hull_of_each(const Scene& scene, const Context& context);

}  // namespace tafoni
