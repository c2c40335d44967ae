// RAII wrappers for OpenGL objects and shader programs. A context must be current for as long as they live.
// The viewer keeps to what OpenGL 3.3 shares with OpenGL ES 3.0, and so with WebGL 2.
#pragma once

#include <tafoni/asset/image.h>

#include "platform/opengl.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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
/// This also uploads the texels. `format` is GL_RGBA8 or GL_SRGB8_ALPHA8.
Texture make_texture(const Image& image, GLint format);
/// An array of square textures, with their texels unset. `format` is one of those, or GL_RGB32F.
Texture make_texture_array(int side, int layers, GLint format, GLint wrap);
/// Sets one layer of an array, which it leaves bound.
void fill_layer(GLuint array, int layer, const Image& image);
void fill_layer(GLuint array, int layer, const Grid<glm::vec3>& values);
/// Gives the texture that is bound to `target` mipmaps, and trilinear filtering.
void add_mipmaps(GLenum target);
/// OpenGL ES filters neither floats nor depths.
void turn_off_filtering(GLenum target);

int driver_limit(GLenum name);

/// Makes `location` an attribute of `floats` floats for each instance, in the bound buffer and vertex array.
void add_instance_attribute(GLuint location, int floats, std::size_t instance_bytes, std::size_t offset);

/// Replaces the contents of a buffer of instances.
template <class T>
void stream_instances(GLuint buffer, const std::vector<T>& instances) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(instances).size_bytes()),
                 instances.data(), GL_STREAM_DRAW);
}

struct DrawCounts {
    std::size_t triangles = 0;
    std::size_t calls = 0;
};

/// Draws instances of a run of the bound vertex array's triangles, whose indices have 32 bits.
void draw_triangles(std::size_t first, std::size_t count, std::size_t instances);
/// Draws the one triangle of sky.vert, which fills the picture.
void draw_full_screen();
/// What those two have drawn since the last call.
DrawCounts take_draw_counts();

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
    void set(const char* uniform, const glm::mat3& value) {
        glUniformMatrix3fv(location_of(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* uniform, std::span<const float> values);
    void set(const char* uniform, std::span<const glm::vec3> values);
    void set(const char* uniform, std::span<const glm::vec4> values);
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
/// OpenGL ES has no such lines.
template <class Draw>
void draw_with_wireframe(Program& program, bool wireframe, const Draw& draw) {
    program.set("wireframe_pass", 0);
    draw();
    if (!wireframe || !platform::is_desktop_gl()) return;
    program.set("wireframe_pass", 1);
    platform::set_gl_wireframe(true);
    draw();
    platform::set_gl_wireframe(false);
}

}  // namespace tafoni::viewer::gl
