// What drawing meshes with shadows takes.
#pragma once

#include <tafoni/asset/scene.h>

#include "viewer/gl.h"

namespace tafoni::viewer::gl {

/// To the bound vertex array. An attribute that has no values reads as 0.
template <int size>
void add_attribute(std::vector<Buffer>& buffers, GLuint place,
                   const std::vector<glm::vec<size, float>>& values) {
    if (values.empty()) return;
    buffers.push_back(make_buffer(GL_ARRAY_BUFFER, std::span(values)));
    glEnableVertexAttribArray(place);
    glVertexAttribPointer(place, size, GL_FLOAT, GL_FALSE, 0, nullptr);
}

/// To the bound vertex array: its triangles, and as attributes 0 to 3 its positions, normals, UVs and
/// tangents.
std::vector<Buffer> upload(const Mesh& mesh);

/// Uploads each map when it is first used. The materials must outlive it.
class Materials {
public:
    /// Sets the uniforms of material.glsl, with units 0 to 2.
    void use(const Material& material, Program& program);

private:
    GLuint texture_of(const std::shared_ptr<const Image>& image, GLint format);

    std::map<const Image*, Texture> textures_;
};

/// Square pictures of depth. All that lies outside one is lit.
class ShadowMaps {
public:
    ShadowMaps(int pixels, int count);

    /// Clears one, and sends drawing to it.
    void begin(int map) const;
    /// As the sampler `shadows`.
    void bind(Program& program, int unit) const { program.bind("shadows", unit, maps_, GL_TEXTURE_2D_ARRAY); }

private:
    int pixels_;
    Texture maps_;
    Framebuffer target_;
};

}  // namespace tafoni::viewer::gl
