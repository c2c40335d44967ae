// Renders stones and asteroids by instancing, with cascaded shadow maps.
#pragma once

#include <tafoni/asset/model.h>

#include "viewer/gl_models.h"
#include "viewer/presenter.h"
#include "viewer/sky.h"

namespace tafoni::viewer {

/// Draws many instances of a few models, each at the LOD that suits its size on screen.
class StoneRenderer {
public:
    struct ModelInstance {
        int model;  ///< An index into the models given to `load`.
        /// In world space. A model fits in the unit sphere, so the scale is its radius in metres.
        Transform transform;
    };

    StoneRenderer();

    void load(std::vector<Model> models);

    /// The distance from the eye within which shadows are cast or received. `first_radius` is the radius of
    /// the nearest cascade.
    static double shadow_range(double first_radius);
    /// Renders the cascades, and leaves a shadow map bound as the framebuffer. `environment` gives the camera
    /// and the sun.
    void cast_shadows(std::span<const ModelInstance> instances, const SkyEnvironment& environment,
                      double first_radius);
    /// Sets the shadow uniforms of a program that is in use.
    void bind_shadows(gl::Program& program) const;
    /// `dust_distance` is the metres of dust that hide half of an instance's light, or 0 for no dust.
    void draw(std::span<const ModelInstance> instances, const SkyEnvironment& environment,
              const DisplaySettings& display, double dust_distance = 0);

    /// The numbers of instances and of triangles drawn in the last frame.
    [[nodiscard]] std::size_t stones() const { return stone_count_; }
    [[nodiscard]] std::size_t triangles() const { return triangle_count_; }

private:
    /// The vertex attributes that instance.glsl reads.
    struct GpuInstance {
        glm::vec4 position_scale;  ///< The position relative to the eye, and the scale in w.
        glm::vec4 rotation;        ///< A quaternion: x, y, z, w.
    };

    /// The instances of one LOD of one model.
    struct LodBatch {
        const Model::Level* level = nullptr;
        gl::VertexArray vertices;
        std::vector<gl::Buffer> buffers;  ///< The mesh's buffers, and last the buffer of instances.
        std::vector<GpuInstance> instances;
    };

    /// Must match outdoor_lighting.glsl.
    static constexpr int cascade_count = 3;

    /// Chooses the instance's LOD from its radius on screen.
    void add_to_batch(const ModelInstance& instance, const glm::dvec3& eye, double radius_pixels);
    /// Calls `prepare(batch, lod_index)` before drawing each batch that has instances.
    template <class Prepare>
    void draw_batches(gl::Program& program, const Prepare& prepare);
    void clear_batches();

    gl::Program main_program_;
    gl::Program shadow_program_;
    gl::ShadowMaps shadows_;
    std::array<glm::mat4, cascade_count> cascades_ = {};  ///< From eye-relative positions to clip space.
    bool has_shadows_ = false;

    std::vector<Model> models_;
    gl::MaterialCache materials_;
    /// Indexed by model and then by LOD.
    std::vector<std::vector<LodBatch>> batches_;
    std::size_t stone_count_ = 0;
    std::size_t triangle_count_ = 0;
};

}  // namespace tafoni::viewer
