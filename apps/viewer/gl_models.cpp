#include "viewer/gl_models.h"

#include "geometry/submeshes.h"

namespace tafoni::viewer::gl {
namespace {

constexpr GLuint color_location = 8;
constexpr GLuint wind_location = 9;

}  // namespace

std::vector<Buffer> upload(const Mesh& mesh) {
    std::vector<Buffer> buffers;
    buffers.push_back(make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::span(mesh.triangles)));
    add_attribute(buffers, 0, mesh.positions);
    add_attribute(buffers, 1, mesh.normals);
    add_attribute(buffers, 2, mesh.uvs);
    add_attribute(buffers, 3, mesh.tangents);
    add_attribute(buffers, color_location, mesh.colors);
    add_attribute(buffers, wind_location, mesh.wind);
    return buffers;
}

GLuint MaterialCache::texture_of(const std::shared_ptr<const Image>& image, GLint format, bool is_tileable) {
    if (!image) return 0;
    if (!textures_.contains(image.get())) {
        textures_.emplace(image.get(), make_texture(*image, format));
        add_mipmaps(GL_TEXTURE_2D);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glTexParameteri(GL_TEXTURE_2D, axis, is_tileable ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return textures_.at(image.get());
}

void MaterialCache::use(const Material& material, Program& program) {
    // A new texture is bound to the active unit, which must be one of the material's own.
    glActiveTexture(GL_TEXTURE0);
    const std::array maps = {texture_of(material.albedo, GL_SRGB8_ALPHA8, material.is_tileable),
                             texture_of(material.normal, GL_RGBA8, material.is_tileable),
                             texture_of(material.orm, GL_RGBA8, material.is_tileable)};
    program.bind("albedo_map", 0, maps[0]);
    program.bind("normal_map", 1, maps[1]);
    program.bind("orm_map", 2, maps[2]);
    program.set("has_map", glm::vec3(maps[0] != 0, maps[1] != 0, maps[2] != 0));
    program.set("tint", glm::vec3(material.color));
    program.set("roughness_metalness", glm::vec2(material.roughness, material.metalness));
    program.set("alpha_cutoff", maps[0] != 0 ? material.alpha_cutoff : 0.0);
    program.set("translucency", material.translucency);
}

void MaterialCache::draw(const Mesh& mesh, const Material& material, Program& program, std::size_t instances,
                         bool culls) {
    // What a mesh without colours reads.
    glVertexAttrib3f(color_location, 1, 1, 1);
    for (std::size_t submesh = 0; submesh < submesh_count(mesh); ++submesh) {
        const Material& own = submesh_material(material, submesh);
        const std::span<const Triangle> triangles = submesh_triangles(mesh, submesh);
        use(own, program);
        (culls && !own.is_two_sided ? glEnable : glDisable)(GL_CULL_FACE);
        draw_triangles(triangles.data() - mesh.triangles.data(), triangles.size(), instances);
    }
}

ShadowMaps::ShadowMaps(int pixels, int count)
    : side_texels_(pixels), maps_(make_texture(GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_EDGE)) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, pixels, pixels, count, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
}

void ShadowMaps::begin(int map, double share) const {
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_, 0, map);
    const auto side = static_cast<GLsizei>(share * side_texels_);
    glViewport(0, 0, side, side);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace tafoni::viewer::gl
