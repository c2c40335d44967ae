// OpenGL's functions: from the loader libepoxy, or on the web from WebGL 2.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
// It needs the types of the header above.
#include <GLES2/gl2ext.h>
#include <emscripten/html5_webgl.h>
#else
#include <epoxy/gl.h>
#endif

namespace tafoni::platform {

#ifdef __EMSCRIPTEN__

inline bool is_desktop_gl() {
    return false;
}

inline bool has_gl_anisotropy() {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                             "EXT_texture_filter_anisotropic");
}

inline void set_gl_wireframe(bool /*is_on*/) {}

#else

/// As opposed to OpenGL ES.
inline bool is_desktop_gl() {
    return epoxy_is_desktop_gl();
}

inline bool has_gl_anisotropy() {
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
}

/// Only if `is_desktop_gl`.
inline void set_gl_wireframe(bool is_on) {
    glPolygonMode(GL_FRONT_AND_BACK, is_on ? GL_LINE : GL_FILL);
}

#endif

}  // namespace tafoni::platform
