// Ray casting against a `Scene` (a list of nodes, each a mesh with a material and a transform), with Embree.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

#include "render/cut_outs.h"
#include "render/embree.h"

#include <glm/gtc/quaternion.hpp>

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace tafoni::render {

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};

struct RayHit {
    const Node* node;
    const Triangle* triangle;
    const Material* material;  ///< Of the triangle's submesh. Null if the node has none.
    /// The barycentric weights of the triangle's corners.
    glm::vec3 weights;
    float distance;  ///< Along the ray, in multiples of its direction.
    /// The geometric normal, flipped towards the ray's origin.
    glm::vec3 face_normal;
};

/// Finds what rays hit in a scene, which must outlive the tracer. Any number of threads may use a tracer at
/// once.
class RayTracer {
public:
    /// Farther than anything in a scene.
    static constexpr float far_distance = 1e30F;

    /// Unless `is_watertight`, a rare ray slips between two triangles, and the rest take a tenth less time.
    RayTracer(const Scene& scene, const Context& context, bool is_watertight = true);

    [[nodiscard]] std::optional<RayHit> opaque_hit(const Ray& ray) const {
        return nearest_hit(opaque_.get(), ray, far_distance);
    }
    /// The nearest hit among the materials that are not opaque.
    [[nodiscard]] std::optional<RayHit> transparent_hit(const Ray& ray, float max_distance) const {
        return has_transparent_ ? nearest_hit(transparent_.get(), ray, max_distance) : std::nullopt;
    }
    /// Whether anything opaque lies along the ray, nearer than `max_distance`.
    [[nodiscard]] bool is_occluded(const Ray& ray, float max_distance) const;

    /// The corners of the scene's bounding box.
    [[nodiscard]] const glm::vec3& low() const { return low_; }
    [[nodiscard]] const glm::vec3& high() const { return high_; }

private:
    using SceneHandle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

    /// The node's mesh under `transform`, in place of the node's own.
    [[nodiscard]] RTCGeometry new_triangles(const Node& node, const Transform& transform);
    [[nodiscard]] RTCGeometry new_instance(const Node& node, const Context& context);
    /// Adds a node to the opaque or the transparent scene, as an instance or as a transformed copy of its
    /// mesh.
    void add(const Node& node, bool is_instance, const Context& context);
    [[nodiscard]] std::optional<RayHit> nearest_hit(RTCScene scene, const Ray& ray, float max_distance) const;

    RTCSceneFlags flags_;
    HoleMasks hole_masks_;
    std::deque<MeshHoles> holes_;
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_;
    SceneHandle opaque_;
    SceneHandle transparent_;
    /// One Embree scene for each mesh that is instanced, with the material that cuts it out, if any.
    std::map<std::pair<const Mesh*, const Material*>, SceneHandle> prototypes_;
    std::vector<const Node*> nodes_;  // By Embree's geometry id.
    bool has_transparent_ = false;
    glm::vec3 low_ = glm::vec3(far_distance);
    glm::vec3 high_ = glm::vec3(-far_distance);
};

}  // namespace tafoni::render
