# What `cmake --install` and CPack give.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tafoni)

# Installs the targets of one component of the CMake package.
function(tafoni_install component)
    install(TARGETS ${ARGN} EXPORT targets-${component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT targets-${component} NAMESPACE tafoni:: DESTINATION ${package_folder})
endfunction()

# tafoni_install_pkgconfig(NAME DESCRIPTION [REQUIRES module...] LIBS flag...). The file can be moved.
function(tafoni_install_pkgconfig name description)
    cmake_parse_arguments(arg "" "" "REQUIRES;LIBS" ${ARGN})
    list(JOIN arg_REQUIRES " " arg_REQUIRES)
    list(JOIN arg_LIBS " " arg_LIBS)
    file(RELATIVE_PATH way_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/tafoni.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Sets `targets` to those of the modules, and `flags` to what links them, highest floor first.
macro(tafoni_name_modules modules)
    list(TRANSFORM ${modules} PREPEND tafoni_ OUTPUT_VARIABLE targets)
    list(TRANSFORM targets PREPEND -l OUTPUT_VARIABLE flags)
    list(REVERSE flags)
endmacro()

tafoni_name_modules(TAFONI_GAME_MODULES)
tafoni_install(tafoni tafoni ${targets})
tafoni_install_pkgconfig(tafoni "${PROJECT_DESCRIPTION}"
    REQUIRES fmt glm libhwy qhull_r tbb tomlplusplus LIBS ${flags} -pthread -ldl)

if(TAFONI_IO)
    tafoni_name_modules(TAFONI_IO_MODULES)
    tafoni_install(io tafoni_with_io ${targets})
    tafoni_install_pkgconfig(tafoni-io "Tafoni with its readers, writers and previews"
        REQUIRES tafoni assimp libdeflate libexif libpng librsvg-2.0 libtiff-4 libturbojpeg libxxhash OpenEXR tinygltf
        LIBS ${flags} -lembree${embree_VERSION_MAJOR} -lmeshoptimizer)
endif()
if(TAFONI_C_API)
    tafoni_install(c tafoni_c)
    tafoni_install_pkgconfig(tafoni-c "Tafoni's C API" LIBS -ltafoni)
endif()
foreach(program IN ITEMS tafoni_cli tafoni_viewer)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()

install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)

configure_file(cmake/tafoni-config.cmake.in tafoni-config.cmake @ONLY)
# Every release keeps the API of those before it.
write_basic_package_version_file(tafoni-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/tafoni-config.cmake
    ${PROJECT_BINARY_DIR}/tafoni-config-version.cmake DESTINATION ${package_folder})

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
# Programs need GDAL, which they load, and what dpkg-shlibdeps finds.
# Linking the C++ libraries needs what building them did.
file(STRINGS scripts/packages/run.txt development_packages REGEX "^lib.*-dev$|^pkg-config$")
list(JOIN development_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tafoni authors")
set(CPACK_PACKAGE_DESCRIPTION "Endless terrain, planets, rocks, piles and fractal fillings, as a command line, a viewer,
and C++ and C libraries.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TAFONI_IO)
    string(REPLACE .so. "" CPACK_DEBIAN_PACKAGE_DEPENDS ${gdal_library})
endif()
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
