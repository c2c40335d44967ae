#include "viewer/stone_renderer.h"

#include "geometry/shading.h"

#include <glm/ext/matrix_transform.hpp>

#include <cassert>

namespace tafoni::viewer {
namespace {

constexpr int cascade_pixels = 2048;
/// A cascade's width relative to the previous cascade's, and its depth relative to its width.
constexpr double cascade_growth = 5;
constexpr double cascade_depth = 2;
/// A cascade's centre lies this fraction of its radius ahead of the eye.
constexpr double cascade_lead = 0.6;

/// An instance gets the coarsest LOD with at least triangles_per_pixel * radius^2 triangles, for its radius
/// in pixels. In a shadow map, `shadow_coarseness` texels count as one pixel.
constexpr double triangles_per_pixel = 0.6;
constexpr double shadow_coarseness = 3;
/// A plant that is fewer pixels high is drawn as its impostor.
constexpr double impostor_pixels = 70;
/// An instance with a smaller radius is culled from the image, or from a shadow map.
constexpr double min_radius_pixels = 0.3;
constexpr double min_radius_texels = 0.7;

/// Maps eye-relative positions to a cascade's clip space. The cascade snaps to whole texels, so that shadows
/// do not shimmer.
glm::dmat4 cascade_matrix(const SkyEnvironment& environment, double cascade_radius) {
    const glm::dvec3 across = perpendicular_to(environment.sun, glm::dvec3(0, 1, 0));
    const glm::dmat3 light_axes = {across, glm::cross(across, environment.sun), -environment.sun};
    const double texel = 2 * cascade_radius / cascade_pixels;
    // The cascade's centre, and then the eye's offset from the snapped centre, along the light's axes.
    const glm::dvec3 cascade_centre =
        (environment.view.eye + environment.view.forward * (cascade_lead * cascade_radius)) * light_axes;
    const glm::dvec3 offset = environment.view.eye * light_axes - glm::round(cascade_centre / texel) * texel;
    return glm::translate(glm::scale(glm::dmat4(1), 1.0 / glm::dvec3(cascade_radius, cascade_radius,
                                                                     cascade_depth * cascade_radius)),
                          offset) *
           glm::dmat4(glm::transpose(light_axes));
}

}  // namespace

StoneRenderer::StoneRenderer()
    : main_program_({"atmosphere.glsl", "instance.glsl", "stone.vert"},
                    {"atmosphere.glsl", "tone_mapping.glsl", "specular.glsl", "cut_out.glsl", "material.glsl",
                     "outdoor_lighting.glsl", "stone.frag"}),
      shadow_program_({"instance.glsl", "stone_shadow.vert"}, {"cut_out.glsl", "shadow.frag"}),
      shadows_(cascade_pixels, cascade_count) {}

void StoneRenderer::load(std::vector<Model> models) {
    materials_ = {};
    batches_.clear();
    models_ = std::move(models);
    for (const Model& model : models_) {
        std::vector<LodBatch>& levels = batches_.emplace_back();
        for (const Model::Level& level : model.levels) {
            LodBatch& batch = levels.emplace_back();
            batch.level = &level;
            glBindVertexArray(batch.vertices);
            batch.buffers = gl::upload(*level.mesh);
            glBindBuffer(GL_ARRAY_BUFFER, batch.buffers.emplace_back());
            // Attributes 4 and 5 are the two members of `GpuInstance`.
            for (GLuint attribute = 0; attribute < 2; ++attribute) {
                glEnableVertexAttribArray(4 + attribute);
                // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
                const auto* offset = reinterpret_cast<const void*>(attribute * sizeof(glm::vec4));
                glVertexAttribPointer(4 + attribute, 4, GL_FLOAT, GL_FALSE, sizeof(GpuInstance), offset);
                glVertexAttribDivisor(4 + attribute, 1);
            }
        }
    }
}

void StoneRenderer::add_to_batch(const ModelInstance& instance, const glm::dvec3& eye, double radius_pixels) {
    assert(instance.model >= 0 && instance.model < std::ssize(batches_));
    std::vector<LodBatch>& levels = batches_[instance.model];
    std::size_t level = levels.size() - 1;
    // A plant's radius is its height, and its maps hold detail that a stone needs triangles for.
    if (const Model& model = models_[instance.model]; model.has_impostor)
        radius_pixels = radius_pixels < impostor_pixels ? 0 : radius_pixels / 3;
    while (level > 0 && static_cast<double>(levels[level].level->mesh->triangles.size()) <
                            triangles_per_pixel * radius_pixels * radius_pixels)
        --level;
    const auto& [position, rotation, scale] = instance.transform;
    levels[level].instances.push_back(
        {glm::vec4(position - eye, scale), glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w)});
}

template <class Prepare>
void StoneRenderer::draw_batches(gl::Program& program, const Prepare& prepare) {
    for (const std::vector<LodBatch>& levels : batches_) {
        for (const LodBatch& batch : levels) {
            if (batch.instances.empty()) continue;
            const Mesh& mesh = *batch.level->mesh;
            prepare(batch, &batch - levels.data());
            glBindVertexArray(batch.vertices);
            glBindBuffer(GL_ARRAY_BUFFER, batch.buffers.back());
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(batch.instances).size_bytes()),
                         batch.instances.data(), GL_STREAM_DRAW);
            materials_.draw(mesh, *batch.level->material, program, batch.instances.size(), /*culls=*/true);
        }
    }
}

void StoneRenderer::clear_batches() {
    for (std::vector<LodBatch>& levels : batches_) {
        for (LodBatch& batch : levels) batch.instances.clear();
    }
}

double StoneRenderer::shadow_range(double first_radius) {
    return first_radius * std::pow(cascade_growth, cascade_count - 1) * (cascade_lead + cascade_depth);
}

void StoneRenderer::cast_shadows(std::span<const ModelInstance> instances, const SkyEnvironment& environment,
                                 double first_radius) {
    has_shadows_ = !instances.empty();
    for (int cascade = 0; cascade < cascade_count && has_shadows_; ++cascade) {
        const double cascade_radius = first_radius * std::pow(cascade_growth, cascade);
        const glm::dmat4 to_clip = cascade_matrix(environment, cascade_radius);
        for (const ModelInstance& instance : instances) {
            const double clip_radius = instance.transform.scale / cascade_radius;
            const double texels = clip_radius * cascade_pixels / 2;
            if (texels < min_radius_texels) continue;
            const glm::dvec4 clip =
                glm::abs(to_clip * glm::dvec4(instance.transform.translation - environment.view.eye, 1));
            if (std::max({clip.x, clip.y, clip.z}) < 1 + clip_radius)
                add_to_batch(instance, environment.view.eye, texels / shadow_coarseness);
        }
        cascades_[cascade] = to_clip;
        shadows_.begin(cascade);
        shadow_program_.use();
        shadow_program_.set("to_clip", cascades_[cascade]);
        // Only back faces cast shadows. They lie well behind the lit faces at any LOD, which prevents shadow
        // acne.
        glCullFace(GL_FRONT);
        draw_batches(shadow_program_, [](const LodBatch& /*batch*/, std::ptrdiff_t /*level*/) {});
        glCullFace(GL_BACK);
        clear_batches();
    }
}

void StoneRenderer::bind_shadows(gl::Program& program) const {
    constexpr int unit = 7;
    shadows_.bind(program, unit);
    program.set("cascades", cascades_);
    program.set("has_shadows", static_cast<int>(has_shadows_));
}

void StoneRenderer::draw(std::span<const ModelInstance> instances, const SkyEnvironment& environment,
                         const DisplaySettings& display, double dust_distance) {
    const View& view = environment.view;
    const glm::dmat3 view_rotation = environment.view_rotation();
    const glm::dvec2 tan_half_fov = environment.tan_half_fov();
    const glm::dvec2 plane_normal_length = glm::sqrt(1.0 + tan_half_fov * tan_half_fov);
    for (const ModelInstance& instance : instances) {
        const glm::dvec3 view_position = view_rotation * (instance.transform.translation - view.eye);
        const double radius = instance.transform.scale;
        // Frustum culling of the bounding sphere.
        if (glm::any(glm::greaterThan(glm::abs(glm::dvec2(view_position)) + view_position.z * tan_half_fov,
                                      radius * plane_normal_length)))
            continue;
        const double radius_pixels = radius / glm::length(view_position) * view.height / (2 * tan_half_fov.y);
        // A tolerance for error above the default makes the instance count as smaller, so it gets a coarser
        // LOD.
        if (radius_pixels >= min_radius_pixels)
            add_to_batch(instance, view.eye,
                         radius_pixels * DisplaySettings{}.pixel_error / display.pixel_error);
    }

    environment.apply(main_program_);
    bind_shadows(main_program_);
    main_program_.set("dust_distance", dust_distance);
    main_program_.set("level_colors", static_cast<int>(display.level_colors));
    gl::draw_with_wireframe(main_program_, display.wireframe, [&] {
        stone_count_ = triangle_count_ = 0;
        draw_batches(main_program_, [&](const LodBatch& batch, std::ptrdiff_t level) {
            main_program_.set("level", static_cast<double>(level));
            stone_count_ += batch.instances.size();
            triangle_count_ += batch.instances.size() * batch.level->mesh->triangles.size();
        });
    });
    clear_batches();
}

}  // namespace tafoni::viewer
