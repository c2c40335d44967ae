tafoni_module(relief
    KERNELS beds.cpp colors.cpp control_points.cpp erode.cpp find_nodes.cpp hillslopes.cpp nearest_channel.cpp
        refine.cpp route.cpp upsample.cpp white_noise.cpp
    PUBLIC tafoni_asset
    PRIVATE hwy::hwy)
