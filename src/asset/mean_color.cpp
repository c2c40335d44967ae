#include "asset/mean_color.h"

#include "asset/srgb.h"

#include <algorithm>
#include <array>

namespace tafoni {

glm::vec3 mean_color(const Image& image) {
    glm::dvec3 sum(0);
    for (const Pixel& pixel : image) sum += glm::dvec3(linear_rgb(pixel));
    return sum / static_cast<double>(image.size());
}

void match_mean_color(const glm::vec3& target, Image& image) {
    const glm::vec3 mean = mean_color(image);
    std::array<std::array<std::uint8_t, 256>, 3> tables{};
    for (int channel = 0; channel < 3; ++channel) {
        const float gain = target[channel] / std::max(mean[channel], 1e-6F);
        for (int code = 0; code < 256; ++code)
            tables[channel][code] = linear_to_srgb(gain * srgb_to_linear(static_cast<std::uint8_t>(code)));
    }
    for (Pixel& pixel : image)
        pixel = {tables[0][pixel.red], tables[1][pixel.green], tables[2][pixel.blue], pixel.alpha};
}

}  // namespace tafoni
