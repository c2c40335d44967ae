// Classified rasters, such as a biome map.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/asset/raster_source.h>

#include <string>
#include <vector>

namespace tafoni {

struct Category {
    std::string name;
    Pixel color;
};

/// A raster of whole numbers, each the index of a category in the legend, which has at most 256.
struct CategoryMap {
    RasterSource<float> indices;
    std::vector<Category> legend;
};

}  // namespace tafoni
