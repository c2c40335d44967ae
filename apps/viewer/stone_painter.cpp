#include "viewer/stone_painter.h"

#include "geometry/shading.h"

#include <glm/ext/matrix_transform.hpp>

namespace tafoni::viewer {
namespace {

constexpr int shadow_pixels = 2048;
/// Each map is so many times as wide as the last, and so many times as deep as it is wide.
constexpr double cascade_growth = 5;
constexpr double cascade_depth = 2;
/// Its middle lies this share of its reach ahead of the eye.
constexpr double cascade_lead = 0.6;

/// A copy gets the coarsest level that has so many triangles for each square pixel of its radius. In a
/// shadow, so many texels count as one pixel.
constexpr double triangles_per_pixel = 0.6;
constexpr double shadow_coarseness = 3;
/// A copy with a smaller radius is left out of the picture, or of a shadow map.
constexpr double least_pixels = 0.3;
constexpr double least_shadow_texels = 0.7;

/// From the eye to a shadow map. It moves in whole texels, so that shadows do not shimmer.
glm::dmat4 cascade_for(const Outdoors& outdoors, double reach) {
    const glm::dvec3 across = square_to(outdoors.sun, glm::dvec3(0, 1, 0));
    const glm::dmat3 axes = {across, glm::cross(across, outdoors.sun), -outdoors.sun};
    const double texel = 2 * reach / shadow_pixels;
    const glm::dvec3 middle = (outdoors.view.eye + outdoors.view.forward * (cascade_lead * reach)) * axes;
    const glm::dvec3 offset = outdoors.view.eye * axes - glm::round(middle / texel) * texel;
    return glm::translate(glm::scale(glm::dmat4(1), 1.0 / glm::dvec3(reach, reach, cascade_depth * reach)),
                          offset) *
           glm::dmat4(glm::transpose(axes));
}

}  // namespace

StonePainter::StonePainter()
    : surface_({"air.glsl", "instance.glsl", "stone.vert"},
               {"air.glsl", "develop.glsl", "material.glsl", "outdoors.glsl", "stone.frag"}),
      shadow_({"instance.glsl", "stone_shadow.vert"}, {"shadow.frag"}),
      shadows_(shadow_pixels, cascade_count) {}

void StonePainter::load(std::vector<Model> models) {
    materials_ = {};
    batches_.clear();
    models_ = std::move(models);
    for (const Model& model : models_) {
        std::vector<Batch>& levels = batches_.emplace_back();
        for (const Model::Level& level : model.levels) {
            Batch& batch = levels.emplace_back();
            batch.level = &level;
            glBindVertexArray(batch.vertices);
            batch.buffers = gl::upload(*level.mesh);
            glBindBuffer(GL_ARRAY_BUFFER, batch.buffers.emplace_back());
            for (GLuint part = 0; part < 2; ++part) {
                glEnableVertexAttribArray(4 + part);
                // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
                const auto* offset = reinterpret_cast<const void*>(part * sizeof(glm::vec4));
                glVertexAttribPointer(4 + part, 4, GL_FLOAT, GL_FALSE, sizeof(Instance), offset);
                glVertexAttribDivisor(4 + part, 1);
            }
        }
    }
}

void StonePainter::enlist(const Copy& copy, const glm::dvec3& eye, double pixels) {
    std::vector<Batch>& levels = batches_[copy.model];
    std::size_t level = levels.size() - 1;
    while (level > 0 && static_cast<double>(levels[level].level->mesh->triangles.size()) <
                            triangles_per_pixel * pixels * pixels)
        --level;
    const auto& [position, turn, scale] = copy.transform;
    levels[level].instances.push_back(
        {glm::vec4(position - eye, scale), glm::vec4(turn.x, turn.y, turn.z, turn.w)});
}

template <class Prepare>
void StonePainter::draw_batches(const Prepare& prepare) {
    for (const std::vector<Batch>& levels : batches_) {
        for (const Batch& batch : levels) {
            if (batch.instances.empty()) continue;
            const Mesh& mesh = *batch.level->mesh;
            prepare(batch, &batch - levels.data());
            // Only a user's mesh has no UVs, and it may be open.
            (mesh.uvs.empty() ? glDisable : glEnable)(GL_CULL_FACE);
            glBindVertexArray(batch.vertices);
            glBindBuffer(GL_ARRAY_BUFFER, batch.buffers.back());
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(batch.instances).size_bytes()),
                         batch.instances.data(), GL_STREAM_DRAW);
            glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * mesh.triangles.size()),
                                    GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.instances.size()));
        }
    }
}

void StonePainter::clear_batches() {
    for (std::vector<Batch>& levels : batches_) {
        for (Batch& batch : levels) batch.instances.clear();
    }
}

double StonePainter::shadow_reach(double near) {
    return near * std::pow(cascade_growth, cascade_count - 1) * (cascade_lead + cascade_depth);
}

void StonePainter::cast_shadows(std::span<const Copy> copies, const Outdoors& outdoors, double near) {
    has_shadows_ = !copies.empty();
    for (int cascade = 0; cascade < cascade_count && has_shadows_; ++cascade) {
        const double reach = near * std::pow(cascade_growth, cascade);
        const glm::dmat4 to_clip = cascade_for(outdoors, reach);
        for (const Copy& copy : copies) {
            const double radius = copy.transform.scale / reach;
            const double texels = radius * shadow_pixels / 2;
            if (texels < least_shadow_texels) continue;
            const glm::dvec4 at =
                glm::abs(to_clip * glm::dvec4(copy.transform.translation - outdoors.view.eye, 1));
            if (std::max({at.x, at.y, at.z}) < 1 + radius)
                enlist(copy, outdoors.view.eye, texels / shadow_coarseness);
        }
        cascades_[cascade] = to_clip;
        shadows_.begin(cascade);
        shadow_.use();
        shadow_.set("to_clip", cascades_[cascade]);
        // Faces that look away from the sun lie well behind the lit ones, whichever level shows those.
        glCullFace(GL_FRONT);
        draw_batches([](const Batch& /*batch*/, std::ptrdiff_t /*level*/) {});
        glCullFace(GL_BACK);
        clear_batches();
    }
}

void StonePainter::shade(gl::Program& program) const {
    constexpr int unit = 7;
    shadows_.bind(program, unit);
    program.set("cascades", cascades_);
    program.set("has_shadows", static_cast<int>(has_shadows_));
}

void StonePainter::draw(std::span<const Copy> copies, const Outdoors& outdoors, const Display& display,
                        double dust_distance) {
    const View& view = outdoors.view;
    const glm::dmat3 to_eye = outdoors.to_eye();
    const glm::dvec2 half_view = outdoors.half_view();
    const glm::dvec2 slant = glm::sqrt(1.0 + half_view * half_view);
    for (const Copy& copy : copies) {
        const glm::dvec3 seen = to_eye * (copy.transform.translation - view.eye);
        const double radius = copy.transform.scale;
        if (glm::any(glm::greaterThan(glm::abs(glm::dvec2(seen)) + seen.z * half_view, radius * slant)))
            continue;
        const double pixels = radius / glm::length(seen) * view.height / (2 * half_view.y);
        if (pixels >= least_pixels)
            enlist(copy, view.eye, pixels * Display{}.pixel_error / display.pixel_error);
    }

    outdoors.apply(surface_);
    shade(surface_);
    surface_.set("dust_distance", dust_distance);
    surface_.set("level_colors", static_cast<int>(display.level_colors));
    gl::fill_and_ink(surface_, display.wireframe, [&] {
        stones_ = triangles_ = 0;
        draw_batches([&](const Batch& batch, std::ptrdiff_t level) {
            materials_.use(*batch.level->material, surface_);
            surface_.set("level", static_cast<double>(level));
            stones_ += batch.instances.size();
            triangles_ += batch.instances.size() * batch.level->mesh->triangles.size();
        });
    });
    clear_batches();
}

}  // namespace tafoni::viewer
