tafoni_module(render
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry)

if(EMSCRIPTEN)
    tafoni_leave_out(daylight.cpp ground_detail.cpp perspective.cpp shading_point.cpp tracer.cpp)
else()
    tafoni_leave_out(no_tracer.cpp)
    target_link_libraries(tafoni_render PRIVATE embree)
endif()

# The glyphs of labels. It is a header alone, so the installed package does not need it.
find_path(TAFONI_STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(tafoni_render SYSTEM PRIVATE ${TAFONI_STB_INCLUDE_DIR})

# Embree's own threads are oneTBB's, whose locks ThreadSanitizer cannot see.
target_compile_definitions(tafoni_render PRIVATE TAFONI_PLAIN_THREADS=$<BOOL:${TAFONI_PLAIN_THREADS}>)
