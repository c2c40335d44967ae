// Gives a landscape's ground its tiling materials, and its water depth and ripples. The viewer's splat.glsl
// follows the same rules for materials. Its water has waves and foam of its own.
#pragma once

#include <tafoni/asset/shot.h>

#include "render/shading_point.h"

namespace tafoni::render {

/// Where a ray meets the ground.
struct GroundPoint {
    const Landscape::Cover& cover;
    glm::vec3 position;
    float footprint;  ///< The metres that a pixel spans there.
    /// Uniform in the unit square. It picks among the projections and patches that blend at the point.
    glm::vec2 u;
};

class GroundDetail {
public:
    GroundDetail(const Landscape& landscape, const Context& context);

    /// Varies the ground's colour and normal by its materials. Under water it gives the colour of the bed, as
    /// seen through the water, or of foam. Returns the share of the point that is clear water.
    float apply(ShadingPoint& surface, const GroundPoint& point) const;

    /// The normal of rippled water. `jitter` is in the unit ball, and stands for waves too fine for the
    /// pixel.
    [[nodiscard]] glm::vec3 water_normal(const glm::vec3& position, float footprint,
                                         const glm::vec3& jitter) const;
    /// How far the unresolved waves of the sea raise a reflected ray. Wind roughens it in broad lanes.
    /// `stretched` is the length of the pixel's footprint along the view.
    [[nodiscard]] float sea_roughness(const glm::vec3& position, float footprint, float stretched) const;

private:
    struct Tiling {
        /// Mipmaps of the images of asset/splat_maps.h. Empty for a plain material.
        std::vector<Image> colors;
        std::vector<Image> normals;
        glm::vec3 mean = glm::vec3(0.2F);
        float size = 1;
    };

    /// The albedo is relative to the material's mean, and the height to its middle.
    struct Detail {
        glm::vec3 albedo = glm::vec3(1);
        float height = 0;
        glm::vec3 slope = glm::vec3(0);
        float occlusion = 1;
    };

    [[nodiscard]] Detail detail_of(int material, const glm::mat2x3& axes, const GroundPoint& point) const;
    /// Blends the materials by their weights and heights. `expected` becomes the mean of their mean albedos.
    [[nodiscard]] Detail blended_detail(const ShadingPoint& surface, const GroundPoint& point,
                                        glm::vec3& expected) const;

    [[nodiscard]] float height_over_sea(const glm::vec3& position) const;
    /// The share of water that is white: in lines of surf, and down steep streams.
    [[nodiscard]] float foam_at(const GroundPoint& point, float depth, float level_cosine) const;

    float camera_over_sea_;
    float curvature_;
    /// The camera's place in the world, modulo a period so that it keeps its precision.
    glm::vec3 anchor_;
    std::array<Tiling, ground_material_count> tilings_;
};

}  // namespace tafoni::render
