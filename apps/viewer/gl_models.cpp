#include "viewer/gl_models.h"

namespace tafoni::viewer::gl {

std::vector<Buffer> upload(const Mesh& mesh) {
    std::vector<Buffer> buffers;
    buffers.push_back(make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::span(mesh.triangles)));
    add_attribute(buffers, 0, mesh.positions);
    add_attribute(buffers, 1, mesh.normals);
    add_attribute(buffers, 2, mesh.uvs);
    add_attribute(buffers, 3, mesh.tangents);
    return buffers;
}

GLuint MaterialCache::texture_of(const std::shared_ptr<const Image>& image, GLint format) {
    if (!image) return 0;
    if (!textures_.contains(image.get())) {
        textures_.emplace(image.get(), make_texture(*image, format));
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return textures_.at(image.get());
}

void MaterialCache::use(const Material& material, Program& program) {
    const std::array maps = {texture_of(material.albedo, GL_SRGB8_ALPHA8),
                             texture_of(material.normal, GL_RGBA8), texture_of(material.orm, GL_RGBA8)};
    program.bind("albedo_map", 0, maps[0]);
    program.bind("normal_map", 1, maps[1]);
    program.bind("orm_map", 2, maps[2]);
    program.set("has_map", glm::vec3(maps[0] != 0, maps[1] != 0, maps[2] != 0));
    program.set("tint", glm::vec3(material.color));
    program.set("roughness_metalness", glm::vec2(material.roughness, material.metalness));
}

ShadowMaps::ShadowMaps(int pixels, int count)
    : side_texels_(pixels), maps_(make_texture(GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_BORDER)) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, pixels, pixels, count, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const glm::vec4 lit(1);
    glTexParameterfv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BORDER_COLOR, &lit.x);
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void ShadowMaps::begin(int map) const {
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_, 0, map);
    glViewport(0, 0, side_texels_, side_texels_);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace tafoni::viewer::gl
