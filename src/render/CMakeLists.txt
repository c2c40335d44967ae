tafoni_module(render
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry embree)

# Embree's own threads are oneTBB's, whose locks ThreadSanitizer cannot see.
target_compile_definitions(tafoni_render PRIVATE TAFONI_PLAIN_THREADS=$<BOOL:${TAFONI_PLAIN_THREADS}>)
