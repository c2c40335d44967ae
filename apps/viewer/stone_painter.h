#pragma once

#include <tafoni/asset/model.h>

#include "viewer/gl_models.h"
#include "viewer/sky.h"
#include "viewer/stage.h"

namespace tafoni::viewer {

/// Draws many copies of a few models, each at the level that its size calls for, and their shadows.
class StonePainter {
public:
    struct Copy {
        int model;
        Transform transform;
    };

    StonePainter();

    void load(std::vector<Model> models);

    /// The metres around the eye within which a shadow can start or fall, if the nearest map reaches `near`.
    static double shadow_reach(double near);
    /// Leaves drawing sent to a shadow map.
    void cast_shadows(std::span<const Copy> copies, const Outdoors& outdoors, double near);
    /// Sets the shadows' uniforms in a program that is in use.
    void shade(gl::Program& program) const;
    /// `dust_distance` is as in stone.frag.
    void draw(std::span<const Copy> copies, const Outdoors& outdoors, const Display& display,
              double dust_distance = 0);

    /// In the last picture.
    [[nodiscard]] std::size_t stones() const { return stones_; }
    [[nodiscard]] std::size_t triangles() const { return triangles_; }

private:
    /// As instance.glsl reads it.
    struct Instance {
        glm::vec4 placement;
        glm::vec4 turn;
    };

    /// One level of one model.
    struct Batch {
        const Model::Level* level = nullptr;
        gl::VertexArray vertices;
        std::vector<gl::Buffer> buffers;
        std::vector<Instance> instances;
    };

    /// outdoors.glsl has as many.
    static constexpr int cascade_count = 3;

    /// `pixels` is the copy's radius in the picture.
    void enlist(const Copy& copy, const glm::dvec3& eye, double pixels);
    template <class Prepare>
    void draw_batches(const Prepare& prepare);
    void clear_batches();

    gl::Program surface_;
    gl::Program shadow_;
    gl::ShadowMaps shadows_;
    std::array<glm::mat4, cascade_count> cascades_ = {};
    bool has_shadows_ = false;

    std::vector<Model> models_;
    gl::Materials materials_;
    /// By model and level.
    std::vector<std::vector<Batch>> batches_;
    std::size_t stones_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace tafoni::viewer
