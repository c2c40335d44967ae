# The toolchain for any 64-bit x86 Linux: conda-forge's g++, which builds against glibc 2.28, with the libraries of
# `scripts/libraries linux`.
cmake_path(SET compiler NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/libraries/linux/compiler)
set(CMAKE_C_COMPILER ${compiler}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${compiler}/bin/x86_64-conda-linux-gnu-g++)
foreach(language IN ITEMS C CXX)
    set(CMAKE_${language}_FLAGS_INIT "-ffunction-sections -fdata-sections -pthread")
endforeach()
# The compiler's own libraries go inside, so that nothing but glibc is needed.
foreach(kind IN ITEMS EXE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static-libgcc -static-libstdc++ -Wl,--gc-sections")
endforeach()

set(tafoni_target linux)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH ${compiler}/x86_64-conda-linux-gnu/sysroot)
list(APPEND CMAKE_LIBRARY_PATH /usr/lib64)
