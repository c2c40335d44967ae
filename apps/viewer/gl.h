// OpenGL objects that free themselves. A context must be current for as long as they live.
#pragma once

#include <tafoni/asset/image.h>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace tafoni::viewer::gl {

/// What to do when there is no OpenGL, for the end of a message.
inline constexpr std::string_view remedy =
    "The viewer needs OpenGL 3.3: install your graphics card's driver, or Mesa. Every other command works "
    "without it.";

/// Owns the name of an object.
template <class Kind>
class Object {
public:
    Object() { Kind::make(&name_); }
    ~Object() { Kind::free(&name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

/// epoxy's functions are pointers, which it fills in at their first call.
template <auto& generate, auto& remove>
struct KindOf {
    static void make(GLuint* name) { generate(1, name); }
    static void free(const GLuint* name) { remove(1, name); }
};

using Buffer = Object<KindOf<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = Object<KindOf<glGenFramebuffers, glDeleteFramebuffers>>;
using Renderbuffer = Object<KindOf<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Texture = Object<KindOf<glGenTextures, glDeleteTextures>>;
using VertexArray = Object<KindOf<glGenVertexArrays, glDeleteVertexArrays>>;

/// Leaves it bound to `target`.
template <class T>
Buffer make_buffer(GLenum target, std::span<const T> values) {
    Buffer buffer;
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STATIC_DRAW);
    return buffer;
}

/// Binds it to the active unit, with linear filtering and no mipmaps.
Texture make_texture(GLenum target, GLint wrap);
/// `format` is GL_RGBA8 or GL_SRGB8_ALPHA8. Both leave it bound.
Texture make_texture(const Image& image, GLint format);
Texture make_texture(const Grid<glm::vec3>& values);

/// That of a file in shaders/.
std::string_view shader_text(std::string_view name);

class Program {
public:
    using Files = std::initializer_list<std::string_view>;

    /// Each stage is its files, one after the other.
    Program(Files vertex, Files fragment);

    void use() const { glUseProgram(name_); }

    /// These need it to be in use.
    void set(const char* uniform, int value) { glUniform1i(place_of(uniform), value); }
    void set(const char* uniform, double value) { glUniform1f(place_of(uniform), static_cast<float>(value)); }
    void set(const char* uniform, const glm::vec2& value) { glUniform2fv(place_of(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::vec3& value) { glUniform3fv(place_of(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::vec4& value) { glUniform4fv(place_of(uniform), 1, &value.x); }
    void set(const char* uniform, std::span<const glm::mat4> values);
    void set(const char* uniform, const glm::mat4& value) { set(uniform, std::span(&value, 1)); }
    void bind(const char* sampler, int unit, GLuint texture, GLenum target = GL_TEXTURE_2D);

private:
    struct Kind {
        static void make(GLuint* name) { *name = glCreateProgram(); }
        static void free(const GLuint* name) { glDeleteProgram(*name); }
    };

    GLint place_of(const char* uniform);

    Object<Kind> name_;
    std::map<std::string, GLint, std::less<>> places_;
};

/// Draws with `draw`, and for a wireframe once more as lines, with the uniform `ink` set.
template <class Draw>
void fill_and_ink(Program& program, bool wireframe, const Draw& draw) {
    program.set("ink", 0);
    draw();
    if (!wireframe) return;
    program.set("ink", 1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw();
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace tafoni::viewer::gl
