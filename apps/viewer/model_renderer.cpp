#include "viewer/model_renderer.h"

#include "core/math.h"
#include "viewer/orbit_camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cassert>

namespace tafoni::viewer {
namespace {

constexpr double model_field_of_view = 40;  ///< Vertical, in degrees.
constexpr int model_shadow_pixels = 1536;
constexpr float floor_half_size = 12;
/// In sRGB, after tone mapping. model.frag fades the floor into this colour.
constexpr glm::vec3 backdrop_color = {0.50F, 0.53F, 0.58F};

glm::dmat4 matrix_of(const Transform& transform) {
    return glm::scale(
        glm::translate(glm::dmat4(1), transform.translation) * glm::mat4_cast(transform.rotation),
        glm::dvec3(transform.scale));
}

/// The lowest and highest corners of a box around the scene.
std::pair<glm::dvec3, glm::dvec3> scene_bounds(const Scene& scene) {
    // Above this many vertices in all, only a sample of each node's vertices is read.
    constexpr std::size_t max_sampled_vertices = 20'000'000;
    glm::dvec3 low(INFINITY);
    glm::dvec3 high(-INFINITY);
    for (const Node& node : scene.nodes) {
        const glm::dmat4 matrix = matrix_of(node.transform);
        const std::vector<glm::vec3>& positions = node.mesh->positions;
        const std::size_t stride = 1 + positions.size() * scene.nodes.size() / max_sampled_vertices;
        for (std::size_t i = 0; i < positions.size(); i += stride) {
            const glm::dvec3 position = matrix * glm::dvec4(positions[i], 1);
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
    }
    return low.x < high.x ? std::pair(low, high) : std::pair(glm::dvec3(-1), glm::dvec3(1));
}

Mesh floor_at(float height) {
    const float edge = floor_half_size;
    return {.positions = {{-edge, height, -edge},
                          {-edge, height, edge},
                          {edge, height, -edge},
                          {edge, height, edge}},
            .normals = std::vector(4, glm::vec3(0, 1, 0)),
            .triangles = {{0, 1, 2}, {2, 1, 3}}};
}

}  // namespace

void ModelRenderer::draw_batch(const InstanceBatch& batch, gl::Program& program, bool culls) {
    glBindVertexArray(batch.vertices);
    materials_.draw(*batch.mesh, *batch.material, program, batch.instance_count, culls);
}

ModelRenderer::ModelRenderer(const Scene& scene)
    : main_program_({"model.vert"},
                    {"tone_mapping.glsl", "specular.glsl", "cut_out.glsl", "material.glsl", "model.frag"}),
      shadow_program_({"model.vert"}, {"cut_out.glsl", "shadow.frag"}),
      shadows_(model_shadow_pixels, light_count) {
    load(scene);
}

void ModelRenderer::add_batch(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Material> material,
                              std::span<const glm::mat4> instance_matrices) {
    InstanceBatch& batch = batches_.emplace_back();
    batch.material =
        material ? std::move(material) : std::make_shared<Material>(Material{.color = glm::vec4(0.2F)});
    batch.mesh = std::move(mesh);
    batch.instance_count = instance_matrices.size();
    glBindVertexArray(batch.vertices);
    batch.buffers = gl::upload(*batch.mesh);
    // The instances' matrices are attributes 4 to 7, one for each column.
    for (int column = 0; column < 4; ++column) {
        std::vector<glm::vec4> columns(instance_matrices.size());
        std::ranges::transform(instance_matrices, columns.begin(),
                               [&](const glm::mat4& matrix) { return matrix[column]; });
        gl::add_attribute(batch.buffers, 4 + column, columns);
        glVertexAttribDivisor(4 + column, 1);
    }
}

void ModelRenderer::load(const Scene& scene) {
    batches_.clear();
    materials_ = {};
    const auto [low, high] = scene_bounds(scene);
    radius_ = glm::distance(low, high) / 2;
    half_height_ = (high.y - low.y) / 2 / radius_;
    // Centres the scene, and scales it to a radius of 1.
    const glm::dmat4 to_unit_sphere =
        glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / radius_)), -(low + high) / 2.0);

    // Group the nodes by mesh and material. Each group has its first node, and the matrices of all its nodes.
    // Groups keep the scene's order rather than that of the pointers, so that frames are reproducible.
    std::map<std::pair<const Mesh*, const Material*>, std::size_t> group_indices;
    std::vector<std::pair<const Node*, std::vector<glm::mat4>>> groups;
    for (const Node& node : scene.nodes) {
        const auto [entry, is_new] =
            group_indices.try_emplace({node.mesh.get(), node.material.get()}, groups.size());
        if (is_new) groups.emplace_back().first = &node;
        groups[entry->second].second.emplace_back(to_unit_sphere * matrix_of(node.transform));
    }
    for (const auto& [node, instance_matrices] : groups)
        add_batch(node->mesh, node->material, instance_matrices);
    const glm::mat4 identity(1);
    // The floor lies just below the scene, to avoid z-fighting.
    add_batch(std::make_shared<const Mesh>(floor_at(static_cast<float>(-half_height_ - 1e-3))), nullptr,
              {&identity, 1});

    // The sky's lights lie on a Fibonacci spiral, each standing for an equal area of sky.
    for (int light = 1; light < light_count; ++light) {
        const double elevation = std::asin((light - 0.3) / (light_count - 1));
        cast_shadow(light, pitched(yawed({0, 0, -1}, {0, 1, 0}, golden_angle * light), {0, 1, 0}, elevation));
    }
    // Makes the next frame render the sun's shadow map again.
    sun_ = {0, 0, 0};
}

void ModelRenderer::cast_shadow(int light, const glm::dvec3& direction) {
    assert(light >= 0 && light < light_count);
    assert(!batches_.empty());
    const glm::dvec3 light_up = std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    light_matrices_[light] =
        glm::ortho(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0) * glm::lookAt(glm::dvec3(0), -direction, light_up);
    shadows_.begin(light);
    shadow_program_.use();
    shadow_program_.set("to_clip", light_matrices_[light]);
    // The floor casts no shadow.
    for (const InstanceBatch& batch : std::span(batches_).first(batches_.size() - 1))
        draw_batch(batch, shadow_program_, /*culls=*/false);
}

void ModelRenderer::draw_batches() {
    for (const InstanceBatch& batch : batches_) {
        const bool is_floor = &batch == &batches_.back();
        main_program_.set("is_floor", static_cast<int>(is_floor));
        // Back-face culling hides the floor when the camera is below it.
        draw_batch(batch, main_program_, /*culls=*/is_floor);
    }
}

void ModelRenderer::draw(const RenderTarget& target, const CameraPose& pose, double focus_distance,
                         const DisplaySettings& display) {
    // The sun's azimuth counts from a fixed heading, 0.75 radians to the left of -Z.
    const glm::dvec3 sun = SunBasis{yawed({0, 0, -1}, {0, 1, 0}, -0.75)}.sun(display.sun);
    if (std::exchange(sun_, sun) != sun) cast_shadow(0, sun);
    glClearColor(backdrop_color.r, backdrop_color.g, backdrop_color.b, 1);
    target.begin();

    const double aspect_ratio = static_cast<double>(target.pixels().width) / target.pixels().height;
    // A narrow picture shows more above and below, so that a wide model still fits at first.
    const double fitting = 2 * std::atan(1 / (OrbitCamera::first_distance(half_height()) * aspect_ratio));
    const glm::dmat4 projection =
        glm::perspective(std::max(math::radians(model_field_of_view), fitting), aspect_ratio,
                         focus_distance / 50, focus_distance + 2 * floor_half_size);
    main_program_.use();
    main_program_.set("to_clip",
                      glm::mat4(projection * glm::lookAt(pose.eye, pose.eye + pose.forward, pose.up)));
    main_program_.set("eye", glm::vec3(pose.eye));
    main_program_.set("backdrop", backdrop_color);
    main_program_.set("light_matrices", light_matrices_);
    shadows_.bind(main_program_, 3);
    gl::draw_with_wireframe(main_program_, display.wireframe, [&] { draw_batches(); });
}

}  // namespace tafoni::viewer
