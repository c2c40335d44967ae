# The parts of the viewer that need no OpenGL, so that they are built and tested everywhere.
add_library(tafoni_viewer_core STATIC
    belt_camera.cpp edited_subject.cpp footing.cpp land_camera.cpp landmark_editor.cpp orbit_camera.cpp route.cpp
    session.cpp subject.cpp)
tafoni_compile(tafoni_viewer_core)
target_include_directories(tafoni_viewer_core PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(tafoni_viewer_core PUBLIC tafoni_cli_flags tafoni::io Threads::Threads)

if(NOT TAFONI_VIEWER)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(opengl IMPORTED_TARGET glfw3 epoxy)
if(NOT TARGET PkgConfig::imgui)
    pkg_check_modules(imgui IMPORTED_TARGET imgui)
endif()
if(NOT opengl_FOUND OR NOT TARGET PkgConfig::imgui)
    message(STATUS "The viewer is left out. It needs GLFW, Dear ImGui and epoxy: see scripts/packages/view.txt.")
    return()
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

set(headless headless_egl.cpp)
if(WIN32 OR APPLE)
    set(headless headless_glfw.cpp)
endif()
add_executable(tafoni_viewer belt_presenter.cpp cloud_renderer.cpp gl.cpp gl_models.cpp glfw_window.cpp ${headless}
    input.cpp land_presenter.cpp land_renderer.cpp landmark_widgets.cpp main.cpp model_presenter.cpp model_renderer.cpp
    panel.cpp parameter_widgets.cpp piece_renderer.cpp record.cpp render_target.cpp shadow_cascades.cpp sky.cpp
    splat_materials.cpp stone_renderer.cpp tile_arrays.cpp window.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/shader_text.cpp)
tafoni_compile(tafoni_viewer)
tafoni_program(tafoni_viewer tafoni-view)
target_compile_definitions(tafoni_viewer PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
target_link_libraries(tafoni_viewer PRIVATE tafoni_viewer_core PkgConfig::imgui PkgConfig::opengl ${CMAKE_DL_LIBS})
