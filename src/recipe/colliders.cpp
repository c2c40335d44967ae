#include "recipe/colliders.h"

#include <tafoni/core/error.h>
#include <tafoni/rock/physics.h>

#include "core/work.h"

namespace tafoni {

std::vector<Node> hull_of_each(const Scene& scene, const Context& context) {
    std::vector<Node> hulls(scene.nodes.size());
    parallel_for(context, hulls.size(), [&](std::size_t index) {
        const Node& node = scene.nodes[index];
        try {
            hulls[index] = {node.name, std::make_shared<const Mesh>(convex_collider(*node.mesh)), nullptr,
                            node.transform};
        } catch (const Error& error) {
            // A user's card of grass has no volume to collide with.
            if (error.kind() != ErrorKind::bad_value) throw;
        }
    });
    std::erase_if(hulls, [](const Node& hull) { return !hull.mesh; });
    return hulls;
}

}  // namespace tafoni
