#include "viewer/headless.h"

#include "core/fail.h"
#include "viewer/gl.h"

#include <epoxy/egl.h>

#include <array>
#include <vector>

namespace tafoni::viewer {
namespace {

/// A display for each EGL device, and then Mesa's surfaceless platform, which picks a device itself.
std::vector<EGLDisplay> egl_displays() {
    std::vector<EGLDisplay> found;
    if (!epoxy_has_egl()) return found;
    const auto has_extension = [](const char* extension) {
        return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    if (has_extension("EGL_EXT_platform_device") && has_extension("EGL_EXT_device_enumeration")) {
        std::array<EGLDeviceEXT, 16> devices = {};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (int i = 0; i < count; ++i)
            found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    if (has_extension("EGL_MESA_platform_surfaceless"))
        found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return found;
}

enum class Api { desktop, embedded };

/// OpenGL 3.3, or OpenGL ES 3.0.
bool make_current_on(EGLDisplay display, Api api) {
    const bool is_desktop = api == Api::desktop;
    const std::array<EGLint, 5> config_attributes = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                                     is_desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT,
                                                     EGL_NONE};
    // EGL's default profile is the core one.
    const std::array<EGLint, 5> context_attributes = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                                      is_desktop ? 3 : 0, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglBindAPI(is_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) ||
        !eglChooseConfig(display, config_attributes.data(), &config, 1, &count) || count == 0)
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, context_attributes.data());
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

}  // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : egl_displays()) {
        if (!eglInitialize(display, nullptr, nullptr)) continue;
        handle_ = display;
        if (make_current_on(display, Api::desktop) || make_current_on(display, Api::embedded)) return;
        eglTerminate(display);
    }
    fail(ErrorKind::bad_output, "Cannot record, since EGL offers no OpenGL here.\n{}", gl::opengl_advice);
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(handle_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(handle_);
}

}  // namespace tafoni::viewer
