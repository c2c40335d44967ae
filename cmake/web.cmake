# The toolchain for WebAssembly: conda-forge's Emscripten, with the libraries of `scripts/libraries web`.
file(GLOB emscripten ${CMAKE_CURRENT_LIST_DIR}/../build/libraries/web/compiler/lib/emscripten-*)
cmake_path(NORMAL_PATH emscripten)
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
# Its libc++ has std::stop_token only as an experiment.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fexperimental-library")

set(tafoni_target web)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
# Emscripten overwrites PKG_CONFIG_LIBDIR later.
set(ENV{PKG_CONFIG_PATH} ${TAFONI_LIBRARIES}/lib/pkgconfig)
