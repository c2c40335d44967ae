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

}  // namespace

void ModelPainter::Batch::draw() const {
    glBindVertexArray(vertices);
    glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT, nullptr, instances);
}

ModelPainter::ModelPainter(const Scene& scene)
    : surface_({"model.vert"}, {"develop.glsl", "material.glsl", "model.frag"}),
      shadow_({"model.vert"}, {"shadow.frag"}),
      shadows_(shadow_pixels, light_count) {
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
    batch.buffers = gl::upload(mesh);
    for (int column = 0; column < 4; ++column) {
        std::vector<glm::vec4> columns(placements.size());
        std::ranges::transform(placements, columns.begin(),
                               [&](const glm::mat4& matrix) { return matrix[column]; });
        gl::add_attribute(batch.buffers, 4 + column, columns);
        glVertexAttribDivisor(4 + column, 1);
    }
}

void ModelPainter::load(const Scene& scene) {
    batches_.clear();
    materials_ = {};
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

    // The sky's lights lie on a spiral, each for an equal area of it.
    for (int light = 1; light < light_count; ++light) {
        const double height = std::asin((light - 0.3) / (light_count - 1));
        cast_shadow(light, pitched(turned({0, 0, -1}, {0, 1, 0}, golden_angle * light), {0, 1, 0}, height));
    }
    // So that the next frame casts the sun's shadow anew.
    sun_ = {0, 0, 0};
}

void ModelPainter::cast_shadow(int light, const glm::dvec3& direction) {
    const glm::dvec3 across = std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    lights_[light] =
        glm::ortho(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0) * glm::lookAt(glm::dvec3(0), -direction, across);
    shadows_.begin(light);
    shadow_.use();
    shadow_.set("to_clip", lights_[light]);
    for (const Batch& batch : std::span(batches_).first(batches_.size() - 1)) batch.draw();
}

void ModelPainter::draw_batches() {
    for (const Batch& batch : batches_) {
        materials_.use(*batch.material, surface_);
        const bool is_floor = &batch == &batches_.back();
        surface_.set("is_floor", static_cast<int>(is_floor));
        // From below, the floor is not in the way.
        if (is_floor) glEnable(GL_CULL_FACE);
        batch.draw();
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
    shadows_.bind(surface_, 3);
    gl::fill_and_ink(surface_, display.wireframe, [&] { draw_batches(); });
}

}  // namespace tafoni::viewer
