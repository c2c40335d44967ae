#include "viewer/gl.h"

#include "core/fail.h"

#include <array>
#include <cassert>
#include <iterator>

namespace tafoni::viewer::gl {
namespace {

void attach_shader(GLuint program, GLenum type, Program::Files files) {
    assert(files.size() > 0);
    std::string source = "#version 330 core\n";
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

Texture make_texture(const Grid<glm::vec3>& values) {
    Texture texture = make_texture(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, values.width(), values.height(), 0, GL_RGB, GL_FLOAT,
                 values.data());
    return texture;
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
