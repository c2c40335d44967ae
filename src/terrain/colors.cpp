#include "terrain/colors.h"

#include "core/math.h"

#include <glm/vec3.hpp>

namespace tafoni::terrain {
namespace {

// In sRGB.
constexpr glm::vec3 shallows = {88, 150, 168};
constexpr glm::vec3 deeps = {34, 78, 120};
constexpr glm::vec3 lowland = {112, 146, 88};
constexpr glm::vec3 upland = {158, 156, 108};
constexpr glm::vec3 rock = {150, 140, 128};
constexpr glm::vec3 snow = {238, 240, 244};

}  // namespace

Pixel ground_color(float altitude, float upness) {
    using math::mix;
    using math::smoothstep;
    glm::vec3 color = mix(deeps, shallows, 1 / (1 - std::min(altitude, 0.0F) / 30));
    if (altitude > 0) {
        color = mix(lowland, upland, smoothstep(0.0F, 1500.0F, altitude));
        color = mix(color, rock,
                    std::max(smoothstep(0.88F, 0.74F, upness), smoothstep(1400.0F, 2200.0F, altitude)));
        color = mix(color, snow, smoothstep(2200.0F, 2600.0F, altitude) * smoothstep(0.7F, 0.85F, upness));
    }
    return {static_cast<std::uint8_t>(color.r), static_cast<std::uint8_t>(color.g),
            static_cast<std::uint8_t>(color.b), 255};
}

}  // namespace tafoni::terrain
