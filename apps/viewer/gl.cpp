#include "viewer/gl.h"

#include "core/fail.h"

#include <array>
#include <cassert>
#include <iterator>

namespace tafoni::viewer::gl {
namespace {

constexpr std::string_view desktop_preamble = "#version 330 core\n";
constexpr std::string_view embedded_preamble =
    "#version 300 es\n"
    "precision highp float; precision highp int; precision highp sampler2D; precision highp sampler3D;\n"
    "precision highp sampler2DArray; precision highp sampler2DArrayShadow;\n";

DrawCounts& draw_counts() {
    static DrawCounts counts;
    return counts;
}

const void* as_pointer(std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    return reinterpret_cast<const void*>(offset);
}

void attach_shader(GLuint program, GLenum type, Program::Files files) {
    assert(files.size() > 0);
    std::string source(platform::is_desktop_gl() ? desktop_preamble : embedded_preamble);
    for (const std::string_view file : files) source += shader_text(file);
    const GLuint shader = glCreateShader(type);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log = {};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!compiled)
        fail(ErrorKind::bad_output, "The driver refuses {}: {}\n{}", *std::rbegin(files), log.data(),
             opengl_advice);
}

}  // namespace

Texture make_texture(GLenum target, GLint wrap) {
    Texture texture;
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, wrap);
    return texture;
}

Texture make_texture(const Image& image, GLint format) {
    Texture texture = make_texture(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, format, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.data());
    return texture;
}

Texture make_texture_array(int side, int layers, GLint format, GLint wrap) {
    Texture texture = make_texture(GL_TEXTURE_2D_ARRAY, wrap);
    const bool is_float = format == GL_RGB32F;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format, side, side, layers, 0, is_float ? GL_RGB : GL_RGBA,
                 is_float ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    if (is_float) turn_off_filtering(GL_TEXTURE_2D_ARRAY);
    return texture;
}

void fill_layer(GLuint array, int layer, const Image& image) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, image.width(), image.height(), 1, GL_RGBA,
                    GL_UNSIGNED_BYTE, image.data());
}

void fill_layer(GLuint array, int layer, const Grid<glm::vec3>& values) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, values.width(), values.height(), 1, GL_RGB, GL_FLOAT,
                    values.data());
}

void add_mipmaps(GLenum target) {
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void turn_off_filtering(GLenum target) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

int driver_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

void add_instance_attribute(GLuint location, int floats, std::size_t instance_bytes, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(instance_bytes),
                          as_pointer(offset));
    glVertexAttribDivisor(location, 1);
}

void draw_triangles(std::size_t first, std::size_t count, std::size_t instances) {
    if (count == 0 || instances == 0) return;
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT,
                            as_pointer(3 * sizeof(GLuint) * first), static_cast<GLsizei>(instances));
    draw_counts().triangles += count * instances;
    ++draw_counts().calls;
}

void draw_full_screen() {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++draw_counts().triangles;
    ++draw_counts().calls;
}

DrawCounts take_draw_counts() {
    return std::exchange(draw_counts(), {});
}

Program::Program(Files vertex, Files fragment) {
    attach_shader(name_, GL_VERTEX_SHADER, vertex);
    attach_shader(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked) return;
    std::array<char, 2048> log = {};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    fail(ErrorKind::bad_output, "The driver cannot link {}: {}\n{}", *std::rbegin(fragment), log.data(),
         opengl_advice);
}

GLint Program::location_of(const char* uniform) {
    const auto found = locations_.find(std::string_view(uniform));
    if (found != locations_.end()) return found->second;
    return locations_[uniform] = glGetUniformLocation(name_, uniform);
}

void Program::set(const char* uniform, std::span<const float> values) {
    glUniform1fv(location_of(uniform), static_cast<GLsizei>(values.size()), values.data());
}

void Program::set(const char* uniform, std::span<const glm::vec3> values) {
    assert(!values.empty());
    glUniform3fv(location_of(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) {
    assert(!values.empty());
    glUniform4fv(location_of(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(const char* uniform, std::span<const glm::mat4> values) {
    assert(!values.empty());
    glUniformMatrix4fv(location_of(uniform), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
}

void Program::bind(const char* sampler, int unit, GLuint texture, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    set(sampler, unit);
}

}  // namespace tafoni::viewer::gl
