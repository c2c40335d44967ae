// RAII wrappers for OpenGL objects and shader programs. A context must be current for as long as they live.
#pragma once

#include <tafoni/asset/image.h>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace tafoni::viewer::gl {

/// Ends the error messages about missing or broken OpenGL.
inline constexpr std::string_view opengl_advice =
    "The viewer needs OpenGL 3.3: install your graphics card's driver, or Mesa. Every other command works "
    "without it.";

/// Owns the name of an OpenGL object.
template <class Traits>
class Object {
public:
    Object() { Traits::make(&name_); }
    ~Object() { Traits::free(&name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

/// Creates and deletes one object with a glGen* and a glDelete* function. They are taken by reference, since
/// libepoxy (the OpenGL loader) resolves each function pointer at its first call.
template <auto& generate, auto& remove>
struct ObjectTraits {
    static void make(GLuint* name) { generate(1, name); }
    static void free(const GLuint* name) { remove(1, name); }
};

using Buffer = Object<ObjectTraits<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = Object<ObjectTraits<glGenFramebuffers, glDeleteFramebuffers>>;
using Renderbuffer = Object<ObjectTraits<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Texture = Object<ObjectTraits<glGenTextures, glDeleteTextures>>;
using VertexArray = Object<ObjectTraits<glGenVertexArrays, glDeleteVertexArrays>>;

/// Leaves the new buffer bound to `target`.
template <class T>
Buffer make_buffer(GLenum target, std::span<const T> values) {
    Buffer buffer;
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STATIC_DRAW);
    return buffer;
}

/// Leaves the new texture bound to the active unit, with linear filtering and no mipmaps.
Texture make_texture(GLenum target, GLint wrap);
/// These two also upload the texels. `format` is GL_RGBA8 or GL_SRGB8_ALPHA8.
Texture make_texture(const Image& image, GLint format);
Texture make_texture(const Grid<glm::vec3>& values);

/// The source of a file in shaders/, which the build embeds.
std::string_view shader_text(std::string_view name);

/// A linked vertex and fragment shader.
class Program {
public:
    using Files = std::initializer_list<std::string_view>;  ///< Names of files in shaders/.

    /// Each shader's source is the concatenation of its files.
    Program(Files vertex, Files fragment);

    void use() const { glUseProgram(name_); }

    /// The setters require the program to be in use.
    void set(const char* uniform, int value) { glUniform1i(location_of(uniform), value); }
    void set(const char* uniform, double value) {
        glUniform1f(location_of(uniform), static_cast<float>(value));
    }
    void set(const char* uniform, const glm::vec2& value) { glUniform2fv(location_of(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::vec3& value) { glUniform3fv(location_of(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::vec4& value) { glUniform4fv(location_of(uniform), 1, &value.x); }
    void set(const char* uniform, std::span<const glm::mat4> values);
    void set(const char* uniform, const glm::mat4& value) { set(uniform, std::span(&value, 1)); }
    /// Binds `texture` to a texture unit, and points the uniform `sampler` at that unit.
    void bind(const char* sampler, int unit, GLuint texture, GLenum target = GL_TEXTURE_2D);

private:
    struct Traits {
        static void make(GLuint* name) { *name = glCreateProgram(); }
        static void free(const GLuint* name) { glDeleteProgram(*name); }
    };

    GLint location_of(const char* uniform);

    Object<Traits> name_;
    std::map<std::string, GLint, std::less<>> locations_;  ///< Caches the uniforms' locations.
};

/// Calls `draw`, and for a wireframe calls it again to draw lines, with the uniform `wireframe_pass` set.
template <class Draw>
void draw_with_wireframe(Program& program, bool wireframe, const Draw& draw) {
    program.set("wireframe_pass", 0);
    draw();
    if (!wireframe) return;
    program.set("wireframe_pass", 1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw();
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace tafoni::viewer::gl
