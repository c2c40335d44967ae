# The toolchain for 64-bit Windows: Debian's MinGW-w64, with the libraries of `scripts/libraries windows`.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# g++ spills AVX vectors with aligned moves, to a stack that it cannot align for them on Windows (GCC bug 54412).
# cmake/platform.cmake gives the reason for the second flag, which the libraries need too.
foreach(language IN ITEMS C CXX)
    set(CMAKE_${language}_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -fno-ipa-ra")
endforeach()
# The compiler's own libraries go inside, so that nothing but Windows is needed.
foreach(kind IN ITEMS EXE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -static)
endforeach()

set(tafoni_target windows)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
