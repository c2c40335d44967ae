#pragma once

#include "viewer/gl_models.h"
#include "viewer/stage.h"

namespace tafoni::viewer {

/// Draws a scene on a floor, with shadows of the sun and of the sky. Lengths count in the scene's radii, from
/// its centre.
class ModelPainter {
public:
    explicit ModelPainter(const Scene& scene);

    void load(const Scene& scene);
    /// `focus` is how far away the camera is looking.
    void draw(const Canvas& canvas, const Pose& pose, double focus, const Display& display);

    [[nodiscard]] double half_height() const { return half_height_; }
    /// In metres.
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] std::size_t triangles() const { return triangles_; }

private:
    /// The nodes that share a mesh and a material.
    struct Batch {
        std::shared_ptr<const Material> material;
        gl::VertexArray vertices;
        std::vector<gl::Buffer> buffers;
        GLsizei indices = 0;
        GLsizei instances = 0;

        void draw() const;
    };

    /// The sun, and then points spread over the sky. model.frag has as many.
    static constexpr int light_count = 13;

    void add_batch(const Mesh& mesh, std::shared_ptr<const Material> material,
                   std::span<const glm::mat4> placements);
    void cast_shadow(int light, const glm::dvec3& direction);
    void draw_batches();

    gl::Program surface_;
    gl::Program shadow_;
    gl::ShadowMaps shadows_;
    std::array<glm::mat4, light_count> lights_ = {};
    glm::dvec3 sun_ = {0, 0, 0};

    /// The floor is the last.
    std::vector<Batch> batches_;
    gl::Materials materials_;
    double radius_ = 1;
    double half_height_ = 1;
    std::size_t triangles_ = 0;
};

}  // namespace tafoni::viewer
