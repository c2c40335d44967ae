#include "render/tracer.h"

#include "core/fail.h"
#include "core/work.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cstring>

namespace tafoni::render {
namespace {

/// Embree's hierarchy, and its copy of the mesh.
constexpr double bytes_per_triangle = 110;

RTCRay embree_ray(const Ray& ray, float within) {
    return {ray.origin.x,
            ray.origin.y,
            ray.origin.z,
            0,
            ray.direction.x,
            ray.direction.y,
            ray.direction.z,
            0,
            within,
            ~0U,
            0,
            0};
}

RTCDevice new_device(const Context& context) {
    RTCDevice device = rtcNewDevice(fmt::format("threads={}", context.executor->concurrency()).c_str());
    if (!device)
        fail(ErrorKind::bad_output, "Embree cannot run on this machine. Ask for the preview from above.");
    return device;
}

template <class T>
void fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<T>& items) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size());
    if (buffer) std::memcpy(buffer, items.data(), items.size() * sizeof(T));
}

}  // namespace

Tracer::Tracer(const Scene& scene, const Context& context)
    : device_(new_device(context), rtcReleaseDevice),
      solid_(rtcNewScene(device_.get()), rtcReleaseScene),
      clear_(rtcNewScene(device_.get()), rtcReleaseScene) {
    double triangles = 0;
    for (const Node& node : scene.nodes)
        triangles += node.mesh ? static_cast<double>(node.mesh->triangles.size()) : 0;
    require_memory(context, triangles * bytes_per_triangle,
                   fmt::format("A picture of {} triangles", triangles));

    for (const Node& node : scene.nodes) {
        if (node.mesh && !node.mesh->triangles.empty()) add(node);
    }
    for (RTCScene part : {solid_.get(), clear_.get()}) {
        rtcSetSceneFlags(part, RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(part);
    }
    if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) {
        fail(ErrorKind::bad_output, "Embree could not take in {} triangles. Ask for fewer.", triangles);
    }
}

void Tracer::add(const Node& node) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, node.mesh->positions);
    fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, node.mesh->triangles);
    rtcCommitGeometry(geometry);
    const bool is_clear = node.material && node.material->color.a < 1;
    rtcAttachGeometryByID(is_clear ? clear_.get() : solid_.get(), geometry, nodes_.size());
    rtcReleaseGeometry(geometry);
    nodes_.push_back(&node);
    for (const glm::vec3& position : node.mesh->positions) {
        low_ = glm::min(low_, position);
        high_ = glm::max(high_, position);
    }
}

std::optional<Hit> Tracer::hit(RTCScene scene, const Ray& ray, float within) const {
    RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    RTCRayHit result = {embree_ray(ray, within), {}};
    result.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &query, &result);
    const RTCHit& found = result.hit;
    if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;

    const Node* node = nodes_[found.geomID];
    const glm::vec3 normal = glm::normalize(glm::vec3(found.Ng_x, found.Ng_y, found.Ng_z));
    return Hit{node,
               &node->mesh->triangles[found.primID],
               {1 - found.u - found.v, found.u, found.v},
               result.ray.tfar,
               glm::dot(normal, ray.direction) < 0 ? normal : -normal};
}

bool Tracer::is_blocked(const Ray& ray, float within) const {
    RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    RTCRay shadow = embree_ray(ray, within);
    rtcOccluded1(solid_.get(), &query, &shadow);
    return shadow.tfar < 0;
}

}  // namespace tafoni::render
