tafoni_module(render
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry embree)

# The glyphs of labels. It is a header alone, so the installed package does not need it.
find_path(TAFONI_STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(tafoni_render SYSTEM PRIVATE ${TAFONI_STB_INCLUDE_DIR})

# Embree's own threads are oneTBB's, whose locks ThreadSanitizer cannot see.
target_compile_definitions(tafoni_render PRIVATE TAFONI_PLAIN_THREADS=$<BOOL:${TAFONI_PLAIN_THREADS}>)
