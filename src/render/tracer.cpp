#include "render/tracer.h"

#include "core/fail.h"
#include "core/work.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cstring>
#include <set>

namespace tafoni::render {
namespace {

/// Embree's hierarchy, and its copy of the mesh.
constexpr double bytes_per_triangle = 110;
constexpr double bytes_per_node = 600;

RTCRay embree_ray(const Ray& ray, float within) {
    return {.org_x = ray.origin.x,
            .org_y = ray.origin.y,
            .org_z = ray.origin.z,
            .dir_x = ray.direction.x,
            .dir_y = ray.direction.y,
            .dir_z = ray.direction.z,
            .tfar = within,
            .mask = ~0U};
}

RTCDevice new_device(const Context& context) {
    const int threads = TAFONI_PLAIN_THREADS ? 1 : context.executor->concurrency();
    RTCDevice device = rtcNewDevice(fmt::format("threads={}", threads).c_str());
    if (!device)
        fail(ErrorKind::bad_output, "Embree cannot run on this machine. Ask for the preview from above.");
    return device;
}

template <class T>
void fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<T>& items) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size());
    if (buffer) std::memcpy(buffer, items.data(), items.size() * sizeof(T));
}

RTCGeometry new_triangles(RTCDevice device, const Mesh& mesh) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    return geometry;
}

/// The scene becomes the geometry's only owner.
void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

void commit(RTCScene scene) {
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(scene);
}

}  // namespace

Tracer::Tracer(const Scene& scene, const Context& context)
    : device_(new_device(context), rtcReleaseDevice),
      solid_(rtcNewScene(device_.get()), rtcReleaseScene),
      clear_(rtcNewScene(device_.get()), rtcReleaseScene) {
    std::set<const Mesh*> meshes;
    double triangles = 0;
    for (const Node& node : scene.nodes) {
        if (node.mesh && meshes.insert(node.mesh.get()).second)
            triangles += static_cast<double>(node.mesh->triangles.size());
    }
    require_memory(
        context, triangles * bytes_per_triangle + static_cast<double>(scene.nodes.size()) * bytes_per_node,
        fmt::format("A picture of {} meshes with {} distinct triangles", scene.nodes.size(), triangles));

    for (const Node& node : scene.nodes) {
        if (node.mesh && !node.mesh->triangles.empty()) add(node);
    }
    for (RTCScene part : {solid_.get(), clear_.get()}) {
        commit(part);
        RTCBounds bounds;
        rtcGetSceneBounds(part, &bounds);
        low_ = glm::min(low_, glm::vec3(bounds.lower_x, bounds.lower_y, bounds.lower_z));
        high_ = glm::max(high_, glm::vec3(bounds.upper_x, bounds.upper_y, bounds.upper_z));
    }
    if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) {
        fail(ErrorKind::bad_output, "Embree could not take in {} triangles. Ask for fewer.", triangles);
    }
}

RTCGeometry Tracer::new_instance(const Node& node) {
    auto [entry, is_new] = prototypes_.try_emplace(node.mesh.get(), nullptr, rtcReleaseScene);
    SceneHandle& prototype = entry->second;
    if (is_new) {
        prototype.reset(rtcNewScene(device_.get()));
        attach(prototype.get(), new_triangles(device_.get(), *node.mesh), 0);
        commit(prototype.get());
    }
    const auto& [translation, rotation, scale] = node.transform;
    glm::mat4x3 matrix(glm::mat3_cast(rotation) * scale);
    matrix[3] = translation;
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype.get());
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &matrix);
    return instance;
}

void Tracer::add(const Node& node) {
    const bool is_clear = node.material && node.material->color.a < 1;
    attach(is_clear ? clear_.get() : solid_.get(),
           node.transform == Transform{} ? new_triangles(device_.get(), *node.mesh) : new_instance(node),
           nodes_.size());
    nodes_.push_back(&node);
}

std::optional<Hit> Tracer::hit(RTCScene scene, const Ray& ray, float within) const {
    RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    RTCRayHit result = {embree_ray(ray, within), {}};
    result.hit.geomID = result.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &query, &result);
    const RTCHit& found = result.hit;
    if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;

    const Node* node = nodes_[found.instID[0] == RTC_INVALID_GEOMETRY_ID ? found.geomID : found.instID[0]];
    const glm::vec3 normal =
        glm::normalize(glm::quat(node->transform.rotation) * glm::vec3(found.Ng_x, found.Ng_y, found.Ng_z));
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
