#include "asset/splat_maps.h"

#include <cmath>

namespace tafoni {

Image color_and_height(const TextureSet& maps) {
    constexpr double deviation = 40;
    const Grid<float>& heights = maps.relief.heights;
    const auto count = static_cast<double>(heights.size());
    double mean = 0;
    double square = 0;
    for (const double height : heights) mean += height / count, square += height * height / count;
    const double gain = deviation / std::sqrt(std::max(square - mean * mean, 1e-12));
    Image packed = maps.color;
    for (std::size_t i = 0; i < packed.size(); ++i)
        packed.data()[i].alpha =
            static_cast<std::uint8_t>(std::clamp(128 + gain * (heights.data()[i] - mean), 0.0, 255.0));
    return packed;
}

Image slope_occlusion_roughness(const TextureSet& maps) {
    Image packed = maps.normal;
    for (std::size_t i = 0; i < packed.size(); ++i) {
        packed.data()[i].blue = maps.occlusion.data()[i].red;
        packed.data()[i].alpha = maps.roughness.data()[i].red;
    }
    return packed;
}

}  // namespace tafoni
