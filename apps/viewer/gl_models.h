// OpenGL resources for drawing meshes: vertex buffers, material textures and shadow maps.
#pragma once

#include <tafoni/asset/scene.h>

#include "viewer/gl.h"

namespace tafoni::viewer::gl {

/// Adds an attribute to the bound vertex array, and appends its buffer to `buffers`. An attribute without
/// values reads as 0.
template <int size>
void add_attribute(std::vector<Buffer>& buffers, GLuint location,
                   const std::vector<glm::vec<size, float>>& values) {
    if (values.empty()) return;
    buffers.push_back(make_buffer(GL_ARRAY_BUFFER, std::span(values)));
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, 0, nullptr);
}

/// Adds the mesh to the bound vertex array: its triangles, and its positions, normals, UVs and tangents as
/// attributes 0 to 3, its colours as 8, and its wind weights as 9. The caller must keep the returned buffers
/// while it draws.
std::vector<Buffer> upload(const Mesh& mesh);

/// Uploads each texture when it is first used. The materials must outlive the cache.
class MaterialCache {
public:
    /// Draws instances of the bound mesh, each submesh in its own material. Back faces are culled if `culls`
    /// is set and the material is one-sided.
    void draw(const Mesh& mesh, const Material& material, Program& program, std::size_t instances,
              bool culls);

private:
    /// Sets the material's uniforms, and binds its albedo, normal and ORM (occlusion, roughness, metalness)
    /// maps to units 0 to 2.
    void use(const Material& material, Program& program);
    GLuint texture_of(const std::shared_ptr<const Image>& image, GLint format, bool is_tileable);

    std::map<const Image*, Texture> textures_;
};

/// An array of square depth textures.
class ShadowMaps {
public:
    /// Makes `count` maps, each `pixels` texels wide.
    ShadowMaps(int pixels, int count);

    /// Binds one map as the framebuffer, and clears it. `share` of its width and height is drawn in.
    void begin(int map, double share = 1) const;
    /// Binds the array to the sampler `shadows`.
    void bind(Program& program, int unit) const { program.bind("shadows", unit, maps_, GL_TEXTURE_2D_ARRAY); }

private:
    int side_texels_;
    Texture maps_;
    Framebuffer target_;
};

}  // namespace tafoni::viewer::gl
