# What the viewer needs. X11 and EGL are the user's own, loaded when a window opens, so only their headers are used.
if(NOT WIN32)
    file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/include)
    foreach(folder IN ITEMS EGL KHR X11)
        file(CREATE_LINK /usr/include/${folder} ${CMAKE_INSTALL_PREFIX}/include/${folder} SYMBOLIC)
    endforeach()
endif()
library(glfw3 WITH GLFW_BUILD_DOCS=OFF GLFW_BUILD_EXAMPLES=OFF GLFW_BUILD_TESTS=OFF GLFW_BUILD_WAYLAND=OFF
    X11_X11_LIB=unused)
library(imgui PLAIN COLD AFTER glfw3)
library(libepoxy PLAIN COLD)
