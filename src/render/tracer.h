#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

#include <embree3/rtcore.h>
#include <glm/gtc/quaternion.hpp>

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace tafoni::render {

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};

struct Hit {
    const Node* node;
    const Triangle* triangle;
    /// The weights of the triangle's corners.
    glm::vec3 weights;
    float distance;
    /// Of the flat triangle, and towards the ray's origin.
    glm::vec3 face_normal;
};

/// Finds what rays hit in a scene, which must outlive it. Any number of threads may use it at once.
class Tracer {
public:
    /// Farther than anything in a scene.
    static constexpr float endless = 1e30F;

    Tracer(const Scene& scene, const Context& context);

    [[nodiscard]] std::optional<Hit> solid_hit(const Ray& ray) const {
        return hit(solid_.get(), ray, endless);
    }
    /// Of what is not opaque.
    [[nodiscard]] std::optional<Hit> clear_hit(const Ray& ray, float within) const {
        return has_clear_ ? hit(clear_.get(), ray, within) : std::nullopt;
    }
    [[nodiscard]] bool is_blocked(const Ray& ray, float within) const;

    /// The corners of the box around the scene.
    [[nodiscard]] const glm::vec3& low() const { return low_; }
    [[nodiscard]] const glm::vec3& high() const { return high_; }

private:
    using SceneHandle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

    [[nodiscard]] RTCGeometry new_instance(const Node& node, const Context& context);
    void add(const Node& node, bool is_instance, const Context& context);
    [[nodiscard]] std::optional<Hit> hit(RTCScene scene, const Ray& ray, float within) const;

    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_;
    SceneHandle solid_;
    SceneHandle clear_;
    std::map<const Mesh*, SceneHandle> prototypes_;
    std::vector<const Node*> nodes_;  // By Embree's geometry id.
    bool has_clear_ = false;
    glm::vec3 low_ = glm::vec3(endless);
    glm::vec3 high_ = glm::vec3(-endless);
};

}  // namespace tafoni::render
