#include "viewer/model_painter.h"

#include "core/math.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tafoni::viewer {
namespace {

constexpr double field_of_view = 40;
constexpr int shadow_pixels = 1536;
constexpr float floor_reach = 12;
/// As it is shown. model.frag fades the floor into it.
constexpr glm::vec3 backdrop = {0.50F, 0.53F, 0.58F};
constexpr double golden_angle = 2.399963229728653;

glm::dmat4 matrix_of(const Transform& transform) {
    return glm::scale(
        glm::translate(glm::dmat4(1), transform.translation) * glm::mat4_cast(transform.rotation),
        glm::dvec3(transform.scale));
}

/// The lowest and highest corners of a box around the scene.
std::pair<glm::dvec3, glm::dvec3> box_of(const Scene& scene) {
    // Past so many vertices in all, a sample of each node's will do.
    constexpr std::size_t most_looked_at = 20'000'000;
    glm::dvec3 low(INFINITY);
    glm::dvec3 high(-INFINITY);
    for (const Node& node : scene.nodes) {
        const glm::dmat4 matrix = matrix_of(node.transform);
        const std::vector<glm::vec3>& positions = node.mesh->positions;
        const std::size_t stride = 1 + positions.size() * scene.nodes.size() / most_looked_at;
        for (std::size_t i = 0; i < positions.size(); i += stride) {
            const glm::dvec3 position = matrix * glm::dvec4(positions[i], 1);
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
    }
    return low.x < high.x ? std::pair(low, high) : std::pair(glm::dvec3(-1), glm::dvec3(1));
}

Mesh floor_at(float height) {
    const float far = floor_reach;
    return {.positions = {{-far, height, -far}, {-far, height, far}, {far, height, -far}, {far, height, far}},
            .normals = std::vector(4, glm::vec3(0, 1, 0)),
            .triangles = {{0, 1, 2}, {2, 1, 3}}};
}

/// An attribute that the mesh lacks reads as 0.
template <int size>
void add_attribute(std::vector<gl::Buffer>& buffers, GLuint place,
                   const std::vector<glm::vec<size, float>>& values) {
    if (values.empty()) return;
    buffers.push_back(gl::make_buffer(GL_ARRAY_BUFFER, std::span(values)));
    glEnableVertexAttribArray(place);
    glVertexAttribPointer(place, size, GL_FLOAT, GL_FALSE, 0, nullptr);
}

}  // namespace

ModelPainter::ModelPainter(const Scene& scene)
    : surface_({"model.vert"}, {"develop.glsl", "model.frag"}),
      shadow_({"model.vert"}, {"shadow.frag"}),
      shadows_(gl::make_texture(GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_BORDER)) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, shadow_pixels, shadow_pixels, light_count, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const glm::vec4 lit(1);
    glTexParameterfv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BORDER_COLOR, &lit.x);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    load(scene);
}

void ModelPainter::add_batch(const Mesh& mesh, std::shared_ptr<const Material> material,
                             std::span<const glm::mat4> placements) {
    Batch& batch = batches_.emplace_back();
    batch.material =
        material ? std::move(material) : std::make_shared<Material>(Material{.color = glm::vec4(0.2F)});
    batch.indices = static_cast<GLsizei>(3 * mesh.triangles.size());
    batch.instances = static_cast<GLsizei>(placements.size());
    glBindVertexArray(batch.vertices);
    batch.buffers.push_back(gl::make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::span(mesh.triangles)));
    add_attribute(batch.buffers, 0, mesh.positions);
    add_attribute(batch.buffers, 1, mesh.normals);
    add_attribute(batch.buffers, 2, mesh.uvs);
    add_attribute(batch.buffers, 3, mesh.tangents);
    for (int column = 0; column < 4; ++column) {
        std::vector<glm::vec4> columns(placements.size());
        std::ranges::transform(placements, columns.begin(),
                               [&](const glm::mat4& matrix) { return matrix[column]; });
        add_attribute(batch.buffers, 4 + column, columns);
        glVertexAttribDivisor(4 + column, 1);
    }
}

void ModelPainter::load(const Scene& scene) {
    batches_.clear();
    textures_.clear();
    const auto [low, high] = box_of(scene);
    radius_ = glm::distance(low, high) / 2;
    half_height_ = (high.y - low.y) / 2 / radius_;
    const glm::dmat4 fit =
        glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / radius_)), -(low + high) / 2.0);

    // In the scene's order, so that frames repeat.
    std::map<std::pair<const Mesh*, const Material*>, std::size_t> numbers;
    std::vector<std::pair<const Node*, std::vector<glm::mat4>>> groups;
    triangles_ = 0;
    for (const Node& node : scene.nodes) {
        const auto [entry, is_new] =
            numbers.try_emplace({node.mesh.get(), node.material.get()}, groups.size());
        if (is_new) groups.emplace_back().first = &node;
        groups[entry->second].second.emplace_back(fit * matrix_of(node.transform));
        triangles_ += node.mesh->triangles.size();
    }
    for (const auto& [node, placements] : groups) add_batch(*node->mesh, node->material, placements);
    const glm::mat4 in_place(1);
    add_batch(floor_at(static_cast<float>(-half_height_ - 1e-3)), nullptr, {&in_place, 1});

    for (int light = 1; light < light_count; ++light) {
        const double height = std::asin((light - 0.3) / (light_count - 1));
        cast_shadow(light, pitched(turned({0, 0, -1}, {0, 1, 0}, golden_angle * light), {0, 1, 0}, height));
    }
    sun_ = {0, 0, 0};
}

void ModelPainter::cast_shadow(int light, const glm::dvec3& direction) {
    const glm::dvec3 across = std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    lights_[light] =
        glm::ortho(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0) * glm::lookAt(glm::dvec3(0), -direction, across);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows_, 0, light);
    glViewport(0, 0, shadow_pixels, shadow_pixels);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glClear(GL_DEPTH_BUFFER_BIT);
    shadow_.use();
    shadow_.set("to_clip", lights_[light]);
    for (const Batch& batch : std::span(batches_).first(batches_.size() - 1)) {
        glBindVertexArray(batch.vertices);
        glDrawElementsInstanced(GL_TRIANGLES, batch.indices, GL_UNSIGNED_INT, nullptr, batch.instances);
    }
}

GLuint ModelPainter::texture_of(const std::shared_ptr<const Image>& image, GLint format) {
    if (!image) return 0;
    if (!textures_.contains(image.get())) {
        textures_.emplace(image.get(), gl::make_texture(*image, format));
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return textures_.at(image.get());
}

void ModelPainter::draw_batches() {
    for (const Batch& batch : batches_) {
        const Material& material = *batch.material;
        const std::array maps = {texture_of(material.albedo, GL_SRGB8_ALPHA8),
                                 texture_of(material.normal, GL_RGBA8), texture_of(material.orm, GL_RGBA8)};
        surface_.bind("albedo_map", 0, maps[0]);
        surface_.bind("normal_map", 1, maps[1]);
        surface_.bind("orm_map", 2, maps[2]);
        surface_.set("has_map", glm::vec3(maps[0] != 0, maps[1] != 0, maps[2] != 0));
        surface_.set("tint", glm::vec3(material.color));
        surface_.set("finish", glm::vec2(material.roughness, material.metalness));
        const bool is_floor = &batch == &batches_.back();
        surface_.set("is_floor", static_cast<int>(is_floor));
        // From below, the floor is not in the way.
        if (is_floor) glEnable(GL_CULL_FACE);
        glBindVertexArray(batch.vertices);
        glDrawElementsInstanced(GL_TRIANGLES, batch.indices, GL_UNSIGNED_INT, nullptr, batch.instances);
        glDisable(GL_CULL_FACE);
    }
}

void ModelPainter::draw(const Canvas& canvas, const Pose& pose, double focus, const Display& display) {
    const glm::dvec3 sun = display.sun(turned({0, 0, -1}, {0, 1, 0}, -0.75), {0, 1, 0});
    if (std::exchange(sun_, sun) != sun) cast_shadow(0, sun);
    glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
    canvas.begin();

    const double shape = static_cast<double>(canvas.pixels().width) / canvas.pixels().height;
    const glm::dmat4 lens =
        glm::perspective(math::radians(field_of_view), shape, focus / 50, focus + 2 * floor_reach);
    surface_.use();
    surface_.set("to_clip", glm::mat4(lens * glm::lookAt(pose.eye, pose.eye + pose.forward, pose.up)));
    surface_.set("eye", glm::vec3(pose.eye));
    surface_.set("backdrop", backdrop);
    surface_.set("lights", lights_);
    surface_.bind("shadows", 3, shadows_, GL_TEXTURE_2D_ARRAY);
    gl::fill_and_ink(surface_, display.wireframe, [&] { draw_batches(); });
}

}  // namespace tafoni::viewer
