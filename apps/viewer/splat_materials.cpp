#include "viewer/splat_materials.h"

#include "asset/mean_color.h"
#include "asset/splat_maps.h"
#include "core/vector_math.h"

#include <cassert>

namespace tafoni::viewer {
namespace {

/// As in splat.glsl.
constexpr double splat_noise_repeats = 32;
/// On a planet the axes are laid afresh once the vertical has turned to this cosine, about 20 degrees.
constexpr double least_upright_cosine = 0.94;

/// One texel, which leaves the ground the colour of its tile.
GroundTexture plain_texture() {
    const auto maps = std::make_shared<TextureSet>();
    maps->relief.heights = Grid<float>(1, 1, 0);
    maps->color = maps->occlusion = maps->roughness = Image(1, 1, {255, 255, 255, 255});
    maps->normal = Image(1, 1, {128, 128, 255, 255});
    return {maps};
}

}  // namespace

void SplatMaterials::load(std::span<const GroundTexture> textures) {
    if (textures.empty()) return load(std::vector(ground_material_count, plain_texture()));
    assert(textures.size() == ground_material_count);
    const int side = textures.front().maps->color.width();
    colors_ = gl::make_texture_array(side, ground_material_count, GL_SRGB8_ALPHA8, GL_REPEAT);
    normals_ = gl::make_texture_array(side, ground_material_count, GL_RGBA8, GL_REPEAT);
    for (int i = 0; i < ground_material_count; ++i) {
        const TextureSet& maps = *textures[i].maps;
        gl::fill_layer(colors_, i, color_and_height(maps));
        gl::fill_layer(normals_, i, slope_occlusion_roughness(maps));
        means_[i] = {mean_color(maps.color), textures[i].size};
    }
    for (const GLuint array : {GLuint{colors_}, GLuint{normals_}}) {
        glBindTexture(GL_TEXTURE_2D_ARRAY, array);
        gl::add_mipmaps(GL_TEXTURE_2D_ARRAY);
    }
}

void SplatMaterials::bind(gl::Program& program, const SkyEnvironment& environment,
                          const RenderQuality& quality) {
    const glm::dvec3 up = environment.up();
    if (glm::dot(up, axes_[1]) < least_upright_cosine) {
        const glm::dvec3 right = perpendicular_to(up, axes_[0]);
        axes_ = {right, up, glm::cross(right, up)};
    }
    std::array<glm::vec3, std::size_t{ground_material_count}* splat_scale_count> origins = {};
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const double size =
            means_[i / splat_scale_count].w * std::pow(splat_scale_ratio, i % splat_scale_count);
        origins[i] = glm::mod(environment.view.eye * axes_ / size, splat_noise_repeats);
    }
    static const bool has_anisotropy = platform::has_gl_anisotropy();
    const auto bind_array = [&](const char* sampler, int unit, GLuint array) {
        program.bind(sampler, unit, array, GL_TEXTURE_2D_ARRAY);
        if (has_anisotropy)
            glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY_EXT, quality.anisotropy);
    };
    bind_array("material_colors", splat_unit, colors_);
    bind_array("material_normals", splat_unit + 1, normals_);
    program.set("max_anisotropy", has_anisotropy ? quality.anisotropy : 1.0);
    program.set("broad_strengths", splat_broad_strengths);
    program.set("cavity_strengths", splat_cavity_strengths);
    program.set("material_means", means_);
    program.set("material_origins", origins);
    program.set("blended_materials", quality.blended_materials);
    program.set("splat_axes", glm::mat3(glm::transpose(axes_)));
}

}  // namespace tafoni::viewer
