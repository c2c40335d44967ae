# For a toolchain file: makes every search find the libraries that `scripts/libraries` built for `tafoni_target`,
# and none of this machine's.
cmake_path(SET TAFONI_LIBRARIES NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/libraries/${tafoni_target}/root)
set(CMAKE_FIND_ROOT_PATH ${TAFONI_LIBRARIES})
set(CMAKE_SYSTEM_PREFIX_PATH ${TAFONI_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${TAFONI_LIBRARIES}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
foreach(language IN ITEMS C CXX)
    set(CMAKE_${language}_STANDARD_INCLUDE_DIRECTORIES ${TAFONI_LIBRARIES}/include)
endforeach()
