find_package(benchmark REQUIRED)
find_library(LIBNOISE_LIBRARY noise REQUIRED)

add_executable(tafoni_bench fast_noise.cpp main.cpp terrain_bench.cpp)
tafoni_compile(tafoni_bench)
target_link_libraries(tafoni_bench
    PRIVATE tafoni_terrain tafoni_io benchmark::benchmark ${LIBNOISE_LIBRARY} ${CMAKE_DL_LIBS})

add_executable(tafoni_planet_bench fast_noise.cpp planet_bench.cpp)
tafoni_compile(tafoni_planet_bench)
target_link_libraries(tafoni_planet_bench PRIVATE tafoni_planet tafoni_terrain ${LIBNOISE_LIBRARY} ${CMAKE_DL_LIBS})

add_executable(tafoni_stream_bench stream_bench.cpp)
tafoni_compile(tafoni_stream_bench)
target_link_libraries(tafoni_stream_bench PRIVATE tafoni::tafoni)

add_executable(tafoni_scatter_bench scatter_bench.cpp)
tafoni_compile(tafoni_scatter_bench)
target_link_libraries(tafoni_scatter_bench PRIVATE tafoni::tafoni)

add_executable(tafoni_level_bench level_bench.cpp)
tafoni_compile(tafoni_level_bench)
target_link_libraries(tafoni_level_bench PRIVATE tafoni::io)

add_executable(tafoni_landmark_bench landmark_bench.cpp)
tafoni_compile(tafoni_landmark_bench)
target_compile_definitions(tafoni_landmark_bench PRIVATE TAFONI_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(tafoni_landmark_bench PRIVATE tafoni::io)

add_executable(tafoni_fill_bench fill_bench.cpp grid_rejection.cpp)
tafoni_compile(tafoni_fill_bench)
target_link_libraries(tafoni_fill_bench PRIVATE tafoni_fill)

foreach(generator IN ITEMS pile plant rock)
    add_executable(tafoni_${generator}_bench blender.cpp ${generator}_bench.cpp)
    tafoni_compile(tafoni_${generator}_bench)
    target_compile_definitions(tafoni_${generator}_bench PRIVATE TAFONI_BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(tafoni_${generator}_bench PRIVATE tafoni::tafoni)
endforeach()
