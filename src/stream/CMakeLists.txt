tafoni_module(stream
    SOURCES blending.cpp eye.cpp frame.cpp quadtree.cpp roots.cpp streamer.cpp tile_mesh.cpp tile_stones.cpp
        tile_store.cpp
    PUBLIC tafoni_scatter
    PRIVATE tafoni_geometry Threads::Threads)
