# The parts of the viewer that need no OpenGL, so that they are built and tested everywhere.
add_library(tafoni_viewer_core STATIC
    belt_camera.cpp edited_subject.cpp footing.cpp ground_on_screen.cpp land_camera.cpp land_orbit.cpp
    landmark_editor.cpp orbit_camera.cpp route.cpp session.cpp subject.cpp swatch.cpp weather.cpp)
tafoni_compile(tafoni_viewer_core)
target_include_directories(tafoni_viewer_core PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(tafoni_viewer_core PUBLIC tafoni::io Threads::Threads)

if(NOT TAFONI_VIEWER)
    return()
endif()
if(NOT EMSCRIPTEN)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(opengl IMPORTED_TARGET glfw3 epoxy)
    if(NOT TARGET PkgConfig::imgui)
        pkg_check_modules(imgui IMPORTED_TARGET imgui)
    endif()
    if(NOT opengl_FOUND OR NOT TARGET PkgConfig::imgui)
        message(STATUS "The viewer is left out. It needs GLFW, Dear ImGui and epoxy: see scripts/packages/view.txt.")
        return()
    endif()
endif()

# Embeds each shader in shader_text.cpp as a raw string literal.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    file(READ ${shader} text)
    string(APPEND shader_rows "        {\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
configure_file(shader_text.cpp.in shader_text.cpp @ONLY)

# All that draws a subject. The studio draws with it too.
add_library(tafoni_renderer STATIC belt_presenter.cpp cloud_renderer.cpp gl.cpp gl_models.cpp land_presenter.cpp
    land_renderer.cpp model_presenter.cpp model_renderer.cpp piece_renderer.cpp render_target.cpp shadow_cascades.cpp
    sky.cpp splat_materials.cpp stone_renderer.cpp tile_arrays.cpp ${CMAKE_CURRENT_BINARY_DIR}/shader_text.cpp)
tafoni_compile(tafoni_renderer)
target_link_libraries(tafoni_renderer PUBLIC tafoni_viewer_core $<TARGET_NAME_IF_EXISTS:PkgConfig::opengl>)
if(EMSCRIPTEN)
    return()
endif()

set(headless headless_egl.cpp)
if(WIN32 OR APPLE)
    set(headless headless_glfw.cpp)
endif()
add_executable(tafoni_viewer glfw_window.cpp ${headless} input.cpp landmark_widgets.cpp main.cpp panel.cpp
    parameter_widgets.cpp record.cpp window.cpp)
tafoni_compile(tafoni_viewer)
tafoni_program(tafoni_viewer tafoni-view)
tafoni_optimise_lightly(tafoni_viewer)
target_compile_definitions(tafoni_viewer PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
target_link_libraries(tafoni_viewer PRIVATE PkgConfig::imgui tafoni_renderer tafoni_cli_flags ${CMAKE_DL_LIBS})
