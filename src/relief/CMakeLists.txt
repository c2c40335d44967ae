tafoni_module(relief
    KERNELS beds.cpp colors.cpp cones.cpp control_points.cpp crags.cpp creases.cpp erode.cpp find_nodes.cpp gullies.cpp
        hillslopes.cpp hummocks.cpp mantle.cpp nearest_channel.cpp refine.cpp route.cpp strokes.cpp upsample.cpp
        white_noise.cpp
    PUBLIC tafoni_asset
    PRIVATE hwy::hwy)
