# Builds the PACKAGE in SOURCE, whose own build files are missing, cannot cross-compile, or build far more than we use.
cmake_minimum_required(VERSION 3.25)
project(${PACKAGE} LANGUAGES C CXX)

include_directories(${SOURCE} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_PREFIX}/include)

# headers(FOLDER pattern...) installs the matching files of SOURCE in include/FOLDER.
function(headers folder)
    list(TRANSFORM ARGN PREPEND ${SOURCE}/)
    file(GLOB files ${ARGN})
    install(FILES ${files} DESTINATION include/${folder})
endfunction()

# archive(NAME MODULE pattern...) makes libNAME.a from the matching files of SOURCE, and MODULE.pc for pkg-config,
# which names include/`include_folder`.
function(archive name module)
    list(TRANSFORM ARGN PREPEND ${SOURCE}/)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    install(TARGETS ${name} EXPORT targets)
    file(CONFIGURE OUTPUT ${module}.pc CONTENT "Name: ${name}\nDescription: ${PACKAGE}\nVersion: 0\n\
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}\n\
Cflags: -I${CMAKE_INSTALL_PREFIX}/include/${include_folder}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

include(${PACKAGE}.cmake)
