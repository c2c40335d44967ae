find_package(benchmark REQUIRED)
find_library(LIBNOISE_LIBRARY noise REQUIRED)

add_executable(tafoni_bench fast_noise.cpp main.cpp terrain_bench.cpp)
tafoni_compile(tafoni_bench)
target_link_libraries(tafoni_bench
    PRIVATE tafoni_terrain tafoni_io benchmark::benchmark ${LIBNOISE_LIBRARY} ${CMAKE_DL_LIBS})

add_executable(tafoni_fill_bench fill_bench.cpp grid_rejection.cpp)
tafoni_compile(tafoni_fill_bench)
target_link_libraries(tafoni_fill_bench PRIVATE tafoni_fill)

add_executable(tafoni_rock_bench rock_bench.cpp)
tafoni_compile(tafoni_rock_bench)
target_compile_definitions(tafoni_rock_bench PRIVATE TAFONI_BLENDER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/blender_rocks.py")
target_link_libraries(tafoni_rock_bench PRIVATE tafoni_rock)
