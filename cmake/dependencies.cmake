# The packages that the library links. The build finds them with these, and so does the installed package.
# Arguments, such as REQUIRED or QUIET, go to each search. tafoni_missing lists what was not found.

macro(tafoni_find package)
    find_package(${package} ${ARGN})
    if(NOT ${package}_FOUND)
        list(APPEND tafoni_missing ${package})
    endif()
endmacro()

macro(tafoni_find_pkgconfig name module)
    if(PkgConfig_FOUND AND NOT TARGET PkgConfig::tafoni_${name})
        pkg_check_modules(tafoni_${name} ${ARGN} IMPORTED_TARGET ${module})
    endif()
    if(NOT TARGET PkgConfig::tafoni_${name})
        list(APPEND tafoni_missing ${module})
    endif()
endmacro()

# Of tafoni::tafoni.
macro(tafoni_find_game_packages)
    set(tafoni_missing "")
    foreach(tafoni_package IN ITEMS fmt glm hwy Qhull Threads tomlplusplus)
        tafoni_find(${tafoni_package} ${ARGN})
    endforeach()
    if(NOT TAFONI_PLAIN_THREADS)
        tafoni_find(TBB ${ARGN})
    endif()
endmacro()

# What tafoni::io adds.
macro(tafoni_find_io_packages)
    set(tafoni_missing "")
    tafoni_find(PNG ${ARGN})
    tafoni_find(PkgConfig ${ARGN})
    tafoni_find_pkgconfig(deflate libdeflate ${ARGN})
    tafoni_find_pkgconfig(exif libexif ${ARGN})
    tafoni_find_pkgconfig(tiff libtiff-4>=4.5 ${ARGN})
    tafoni_find_pkgconfig(tinygltf tinygltf ${ARGN})
    tafoni_find_pkgconfig(xxhash libxxhash ${ARGN})
    if(NOT EMSCRIPTEN)
        tafoni_find_desktop_packages(${ARGN})
    endif()
endmacro()

# Those of them that are too large for the web.
macro(tafoni_find_desktop_packages)
    # Version 3 or 4: see src/render/embree.h.
    tafoni_find(embree ${ARGN})
    tafoni_find(OpenEXR 3 ${ARGN})
    tafoni_find_pkgconfig(assimp assimp ${ARGN})
    tafoni_find_pkgconfig(turbojpeg libturbojpeg ${ARGN})
    if(TAFONI_NANOSVG)
        tafoni_find(NanoSVG ${ARGN})
        tafoni_find(pugixml ${ARGN})
    else()
        tafoni_find_pkgconfig(rsvg librsvg-2.0>=2.52 ${ARGN})
    endif()
endmacro()
