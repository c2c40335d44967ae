#include "render/tracer.h"

#include "core/fail.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "geometry/submeshes.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <span>

namespace tafoni::render {
namespace {

/// Estimates of the memory for Embree's BVH, and for its copy of the mesh.
constexpr double bytes_per_triangle = 110;
constexpr double bytes_per_node = 600;
constexpr double max_copied_triangles = 500'000;

RTCRay embree_ray(const Ray& ray, float max_distance) {
    return {.org_x = ray.origin.x,
            .org_y = ray.origin.y,
            .org_z = ray.origin.z,
            .dir_x = ray.direction.x,
            .dir_y = ray.direction.y,
            .dir_z = ray.direction.z,
            .tfar = max_distance,
            .mask = ~0U};  // Embree 4 tests ray masks by default.
}

RTCDevice new_device(const Context& context) {
    // TAFONI_PLAIN_THREADS is set for ThreadSanitizer builds, which cannot see the locks of Embree's threads.
    const int threads = TAFONI_PLAIN_THREADS ? 1 : context.executor->concurrency();
    // With threads of its own, Embree would pin each to a core.
    RTCDevice device = rtcNewDevice(fmt::format("threads={},set_affinity=0", threads).c_str());
    if (!device)
        fail(ErrorKind::bad_output, "Embree cannot run on this machine. Ask for the preview from above.");
    return device;
}

/// Copies `items` to a new buffer that the geometry owns, and returns it. The result is empty if allocation
/// fails.
template <class T>
std::span<T> fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                         const std::vector<T>& items) {
    auto* buffer =
        static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size()));
    if (!buffer) return {};
    std::ranges::copy(items, buffer);
    return {buffer, items.size()};
}

glm::dmat4x3 matrix_of(const Transform& transform) {
    glm::dmat4x3 matrix(glm::mat3_cast(transform.rotation) * transform.scale);
    matrix[3] = transform.translation;
    return matrix;
}

/// An Embree filter that lets rays through the holes of cut-out materials. Its user data is a `MeshHoles`.
void skip_holes(const RTCFilterFunctionNArguments* hits) {
    const auto& holes = *static_cast<const MeshHoles*>(hits->geometryUserPtr);
    for (unsigned i = 0; i < hits->N; ++i) {
        if (hits->valid[i] != 0 &&
            holes.is_hole(RTCHitN_primID(hits->hit, hits->N, i), RTCHitN_u(hits->hit, hits->N, i),
                          RTCHitN_v(hits->hit, hits->N, i)))
            hits->valid[i] = 0;
    }
}

using MeshUseCounts = std::map<const Mesh*, int>;

/// Counts the nodes that use each mesh. Throws an Error of kind `bad_value` for a mesh that cannot be read
/// safely.
MeshUseCounts count_mesh_uses(const Scene& scene) {
    MeshUseCounts uses;
    for (const Node& node : scene.nodes) {
        if (!node.mesh || node.mesh->triangles.empty() || uses[node.mesh.get()]++ > 0) continue;
        if (const std::string_view flaw = flaw_of(*node.mesh); !flaw.empty())
            fail(ErrorKind::bad_value, "The mesh '{}' cannot be drawn: {}.", node.name, flaw);
    }
    return uses;
}

/// Commits the geometry and attaches it to the scene, which becomes its only owner.
void attach_geometry(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

/// Builds the scene's BVH, and throws if the context is cancelled meanwhile.
void commit_scene(RTCScene scene, const Context& context) {
    const auto should_continue = [](void* stop, double /*done*/) {
        return !static_cast<std::stop_token*>(stop)->stop_requested();
    };
    std::stop_token stop = context.stop;
    rtcSetSceneProgressMonitorFunction(scene, should_continue, &stop);
    rtcCommitScene(scene);
    rtcSetSceneProgressMonitorFunction(scene, nullptr, nullptr);
    throw_if_stopped(context);
}

}  // namespace

RayTracer::RayTracer(const Scene& scene, const Context& context, bool is_watertight)
    : flags_(is_watertight ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE),
      device_(new_device(context), rtcReleaseDevice),
      opaque_(rtcNewScene(device_.get()), rtcReleaseScene),
      transparent_(rtcNewScene(device_.get()), rtcReleaseScene) {
    const MeshUseCounts uses = count_mesh_uses(scene);
    double triangles = 0;
    double copied_triangles = 0;
    for (const auto& [mesh, count] : uses) {
        triangles += static_cast<double>(mesh->triangles.size());
        copied_triangles += static_cast<double>(mesh->triangles.size()) * count;
    }
    // Rays are slower among instances, whose boxes overlap, so a small scene has a copy of each.
    const bool copies_all =
        copied_triangles <= max_copied_triangles &&
        copied_triangles * bytes_per_triangle < static_cast<double>(context.memory_budget) / 4;
    require_memory(
        context, triangles * bytes_per_triangle + static_cast<double>(scene.nodes.size()) * bytes_per_node,
        fmt::format("A picture of {} meshes with {} distinct triangles", scene.nodes.size(), triangles));

    for (const Node& node : scene.nodes) {
        if (const auto use = uses.find(node.mesh.get()); use != uses.end())
            add(node, use->second > 1 && !copies_all, context);
    }
    for (RTCScene part : {opaque_.get(), transparent_.get()}) {
        rtcSetSceneFlags(part, flags_);
        commit_scene(part, context);
        RTCBounds bounds;
        rtcGetSceneBounds(part, &bounds);
        low_ = glm::min(low_, glm::vec3(bounds.lower_x, bounds.lower_y, bounds.lower_z));
        high_ = glm::max(high_, glm::vec3(bounds.upper_x, bounds.upper_y, bounds.upper_z));
    }
    if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) {
        fail(ErrorKind::bad_output, "Embree could not take in {} triangles. Ask for fewer.", triangles);
    }
}

RTCGeometry RayTracer::new_triangles(const Node& node, const Transform& transform) {
    const Mesh& mesh = *node.mesh;
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const glm::dmat4x3 matrix = matrix_of(transform);
    for (glm::vec3& position :
         fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions))
        position = matrix * glm::dvec4(position, 1);
    fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    if (has_cut_out(node)) {
        rtcSetGeometryUserData(geometry, &holes_.emplace_back(node, hole_masks_));
        rtcSetGeometryIntersectFilterFunction(geometry, skip_holes);
        rtcSetGeometryOccludedFilterFunction(geometry, skip_holes);
    }
    return geometry;
}

RTCGeometry RayTracer::new_instance(const Node& node, const Context& context) {
    auto [entry, is_new] = prototypes_.try_emplace(
        {node.mesh.get(), has_cut_out(node) ? node.material.get() : nullptr}, nullptr, rtcReleaseScene);
    SceneHandle& prototype = entry->second;
    if (is_new) {
        prototype.reset(rtcNewScene(device_.get()));
        attach_geometry(prototype.get(), new_triangles(node, {}), 0);
        // Foliage need not be watertight, and its long thin triangles gain from spatial splits.
        if (has_cut_out(node)) {
            rtcSetSceneBuildQuality(prototype.get(), RTC_BUILD_QUALITY_HIGH);
        } else {
            rtcSetSceneFlags(prototype.get(), flags_);
        }
        commit_scene(prototype.get(), context);
    }
    const glm::mat4x3 matrix = matrix_of(node.transform);
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype.get());
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &matrix);
    return instance;
}

void RayTracer::add(const Node& node, bool is_instance, const Context& context) {
    assert(node.mesh && !node.mesh->triangles.empty());
    const bool is_transparent = node.material && node.material->color.a < 1;
    has_transparent_ = has_transparent_ || is_transparent;
    attach_geometry(is_transparent ? transparent_.get() : opaque_.get(),
                    is_instance ? new_instance(node, context) : new_triangles(node, node.transform),
                    nodes_.size());
    nodes_.push_back(&node);
}

std::optional<RayHit> RayTracer::nearest_hit(RTCScene scene, const Ray& ray, float max_distance) const {
    RTCRayHit result = {embree_ray(ray, max_distance), {}};
    result.hit.geomID = result.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    embree_intersect(scene, result);
    const RTCHit& found = result.hit;
    if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;

    const bool is_instance = found.instID[0] != RTC_INVALID_GEOMETRY_ID;
    const Node* node = nodes_[is_instance ? found.instID[0] : found.geomID];
    const glm::vec3 face = {found.Ng_x, found.Ng_y, found.Ng_z};
    const glm::vec3 normal = glm::normalize(is_instance ? glm::quat(node->transform.rotation) * face : face);
    return RayHit{
        node,
        &node->mesh->triangles[found.primID],
        node->material ? &submesh_material(*node->material, submesh_of(*node->mesh, found.primID)) : nullptr,
        {1 - found.u - found.v, found.u, found.v},
        result.ray.tfar,
        glm::dot(normal, ray.direction) < 0 ? normal : -normal};
}

bool RayTracer::is_occluded(const Ray& ray, float max_distance) const {
    RTCRay shadow = embree_ray(ray, max_distance);
    embree_occluded(opaque_.get(), shadow);
    return shadow.tfar < 0;
}

}  // namespace tafoni::render
