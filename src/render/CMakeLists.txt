find_package(embree 3 REQUIRED)

tafoni_module(render
    SOURCES daylight.cpp perspective.cpp relief.cpp swatch.cpp tracer.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry embree)
