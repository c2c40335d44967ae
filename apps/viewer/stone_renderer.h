// Renders stones, plants and asteroids by instancing.
#pragma once

#include <tafoni/asset/model.h>

#include "stream/horizon_map.h"
#include "viewer/presenter.h"
#include "viewer/shadow_cascades.h"

namespace tafoni::viewer {

/// Draws many instances of a few models, each at the LOD that suits its size on screen.
class StoneRenderer {
public:
    StoneRenderer();

    void load(std::span<const Model> models);

    /// Starts a frame, with no instances.
    void begin(const SkyEnvironment& environment, const DisplaySettings& display);
    /// `model` is an index into those given to `load`. A model fits in the unit sphere, so the scale is its
    /// radius in metres. What a `skyline` hides is culled. Distant herbs take on the colour of their
    /// `ground`.
    void add(int model, const Transform& in_world, const stream::HorizonMap* skyline = nullptr,
             Pixel ground = {});

    /// Draws into the shadow map that is bound.
    void draw_casters(const ShadowView& map);
    /// `dust_distance` is the metres of dust that hide half of an instance's light, or 0 for no dust.
    void draw(const SkyRenderer& sky, const ShadowCascades& shadows, double dust_distance = 0);

private:
    /// The attributes of instance.glsl and stone.vert.
    struct GpuInstance {
        glm::vec4 position_scale;  ///< The position relative to the eye, and the scale in w.
        glm::vec4 rotation;        ///< A quaternion: x, y, z, w.
        glm::vec2 dither_range = {0, 2};
        glm::vec4 ground = {0, 0, 0, 0};  ///< The albedo beneath it, and how far it fades into that.
    };

    struct Instance {
        int model;
        GpuInstance placed;
        float radius_pixels;
        bool is_in_view;
    };

    /// The instances of one LOD of one model.
    struct LodBatch {
        LodBatch(Model::Level drawn, double smallest, bool impostor);

        Model::Level level;
        bool is_impostor;
        double least_pixels;  ///< The radius on screen below which the next LOD takes over.
        gl::VertexArray vertices;
        std::vector<gl::Buffer> buffers;  ///< The mesh's buffers, and last the buffer of instances.
        std::vector<GpuInstance> instances;
    };

    /// The LOD for a radius on screen.
    LodBatch& batch_for(int model, double radius_pixels);
    /// Near the size at which its LOD changes, an instance is drawn at both, dithered.
    void add_cross_faded(const Instance& instance, double radius_pixels);
    void draw_batches(gl::Program& program);
    void clear_batches();

    gl::Program main_program_;
    gl::Program shadow_program_;

    gl::MaterialCache materials_;
    /// Indexed by model and then by LOD. After an impostor comes a billboard, for shadows alone.
    std::vector<std::vector<LodBatch>> batches_;
    std::size_t most_levels_ = 0;

    SkyEnvironment environment_;
    DisplaySettings display_;
    std::array<glm::dvec3, 4> frustum_normals_ = {};  ///< Outwards.
    double focal_length_ = 1;                         ///< In pixels.
    double detail_ = 1;  ///< Multiplies the radius on screen by which a LOD is chosen.
    std::vector<Instance> instances_;
};

}  // namespace tafoni::viewer
