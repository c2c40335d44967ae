// Renders a static scene, such as a rock, a pile of rocks or a shape filled with smaller ones, on a floor.
#pragma once

#include "viewer/gl_models.h"
#include "viewer/presenter.h"

namespace tafoni::viewer {

/// Shadow maps give the sun's shadow and the sky's ambient occlusion. Lengths are in radii of the scene,
/// measured from its centre.
class ModelRenderer {
public:
    explicit ModelRenderer(const Scene& scene);

    void load(const Scene& scene);
    /// `focus_distance` is the distance to the point that the camera orbits, and sets the clipping planes.
    void draw(const RenderTarget& target, const CameraPose& pose, double focus_distance,
              const DisplaySettings& display);

    /// Half the scene's height, in its radii.
    [[nodiscard]] double half_height() const { return half_height_; }
    /// The scene's radius in metres: half the diagonal of its bounding box.
    [[nodiscard]] double radius() const { return radius_; }

private:
    /// The scene's nodes that share a mesh and a material, drawn by instancing.
    struct InstanceBatch {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Material> material;
        gl::VertexArray vertices;
        std::vector<gl::Buffer> buffers;
        std::size_t instance_count = 0;
    };

    /// The sun, and then directional lights spread over the sky. Must match model.frag.
    static constexpr int light_count = 13;

    void add_batch(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Material> material,
                   std::span<const glm::mat4> instance_matrices);
    /// Renders one light's shadow map. `direction` points towards the light.
    void cast_shadow(int light, const glm::dvec3& direction);
    void draw_batch(const InstanceBatch& batch, gl::Program& program, bool culls);
    void draw_batches();

    gl::Program main_program_;
    gl::Program shadow_program_;
    gl::ShadowMaps shadows_;
    /// From the scene to each shadow map's clip space.
    std::array<glm::mat4, light_count> light_matrices_ = {};
    glm::dvec3 sun_ = {0, 0, 0};  ///< The direction for which the sun's shadow map was last rendered.

    /// The floor is the last batch.
    std::vector<InstanceBatch> batches_;
    gl::MaterialCache materials_;
    double radius_ = 1;
    double half_height_ = 1;
};

}  // namespace tafoni::viewer
