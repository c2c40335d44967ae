tafoni_module(stream
    PUBLIC tafoni_scatter
    PRIVATE tafoni_geometry Threads::Threads)
