#include "render/sky_dome.h"

#include <tafoni/asset/earth.h>

#include "asset/clouds.h"
#include "core/math.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni::render {
namespace {

constexpr glm::vec3 solar_light = {2.8F, 2.7F, 2.57F};
/// Far brighter than the real moon, as the night seems to an eye that has adapted.
constexpr glm::vec3 lunar_light = {0.022F, 0.032F, 0.055F};
constexpr float moon_elevation = 0.6F;  ///< In radians.
/// The vertical optical depths of the air and of haze, which thins `mie_falloff` times as fast.
constexpr glm::vec3 rayleigh_depth = {0.05F, 0.115F, 0.27F};
constexpr float mie_depth = 0.035F;
constexpr float mie_falloff = 4;
constexpr glm::vec3 multiple_scattering = {0.025F, 0.085F, 0.19F};
constexpr float air_scale_height = 8000;
constexpr float radius_in_scale_heights = static_cast<float>(earth_radius) / air_scale_height;
constexpr int sky_table_side = 64;
/// The metres over which haze hides clouds by a factor of e.
constexpr float cloud_haze_distance = 55000;

/// An approximation of Chapman's function. `height` is in scale heights.
float air_mass(float height, float cos_zenith) {
    const float centre_distance = radius_in_scale_heights + height;
    const float horizontal = std::sqrt(1.57F * centre_distance);
    const float upward = horizontal / ((horizontal - 1) * std::abs(cos_zenith) + 1) * std::exp(-height);
    if (cos_zenith >= 0) return upward;
    const float lowest =
        centre_distance * std::sqrt(std::max(1 - cos_zenith * cos_zenith, 0.0F)) - radius_in_scale_heights;
    return 2 * horizontal * std::exp(std::min(-lowest, 20.0F)) - upward;
}

glm::vec3 transmitted_sunlight(float height, float cos_zenith) {
    return solar_light * glm::exp(-(rayleigh_depth + 0.3F * mie_depth) * air_mass(height, cos_zenith));
}

/// 0 at night, and 1 by day.
float daylight_of(float cos_zenith) {
    const float rise = math::smoothstep(-0.24F, 0.42F, cos_zenith);
    return rise * math::mix(rise, 1.0F, 0.35F);
}

/// The moon rises only once the sun has left the highest peaks.
float moon_amount(const glm::vec3& sun) {
    return math::smoothstep(-0.07F, -0.17F, sun.y);
}

/// Marches from `height` scale heights to the top of the air, in steps that lengthen as it thins.
glm::vec3 scattered_along(const glm::vec3& direction, const glm::vec3& sun, float height) {
    constexpr int steps = 12;
    const float facing = glm::dot(direction, sun);
    const float rayleigh_phase = 0.19F * (1 + facing * facing);
    const float mie_phase = 0.14F + 0.08F * std::pow(1.5F - 1.4F * facing, -1.5F);
    const float start = radius_in_scale_heights + height;
    const float length =
        std::sqrt(start * start * direction.y * direction.y + 20 * start) - start * direction.y;
    glm::vec3 light(0);
    glm::vec3 transmittance(1);
    for (int i = 0; i < steps; ++i) {
        const float t = (static_cast<float>(i) + 0.5F) / steps;
        const glm::vec3 point = glm::vec3(0, start, 0) + direction * (length * t * t);
        const float above = glm::length(point) - radius_in_scale_heights;
        const float cos_zenith = glm::dot(glm::normalize(point), sun);
        const glm::vec3 rayleigh = rayleigh_depth * std::exp(-above);
        const float mie = mie_depth * mie_falloff * std::exp(-mie_falloff * above);
        const glm::vec3 source = transmitted_sunlight(above, cos_zenith) *
                                     (rayleigh * rayleigh_phase + mie * mie_phase) / (rayleigh + mie) +
                                 multiple_scattering * (solar_light * daylight_of(cos_zenith) +
                                                        1.5F * lunar_light * moon_amount(sun));
        const glm::vec3 through = glm::exp(-(rayleigh + mie) * (1.25F * length * 2 * t / steps));
        light += transmittance * source * (1.0F - through);
        transmittance *= through;
    }
    return light;
}

/// The level unit vector towards the sun.
glm::vec2 bearing_of(const glm::vec3& direction) {
    return glm::normalize(glm::vec2(direction.x + 1e-6F, direction.z));
}

}  // namespace

SkyDome::SkyDome(const Landscape& landscape, const glm::vec3& sun)
    : clouds_(landscape.clouds),
      radius_(landscape.radius),
      sun_(sun),
      clear_sky_(sky_table_side, sky_table_side) {
    const glm::vec2 place = glm::mod(landscape.camera_place, cloud_period);
    camera_ = {place.x, landscape.camera_height, place.y};
    if (camera_.y >= clouds_.base) clouds_.cover = 0;
    // Even from high up, a picture shows the sky of the land below.
    const float height = std::clamp(camera_.y / air_scale_height, 0.0F, 0.3F);
    const glm::vec2 opposite = -bearing_of(sun) * std::cos(moon_elevation);
    const bool is_night = moon_amount(sun) > 0;
    const auto light_at = [&](float above) {
        return is_night ? lunar_light * moon_amount(sun)
                        : transmitted_sunlight(above, sun.y) * math::smoothstep(-0.06F, 0.03F, sun.y);
    };
    key_direction_ = is_night ? glm::vec3(opposite.x, std::sin(moon_elevation), opposite.y) : sun;
    key_light_ = light_at(height);
    light_on_clouds_ = light_at(static_cast<float>(clouds_.base) / air_scale_height);
    skylight_ = glm::mix(glm::vec3(0.4F, 0.38F, 0.56F), glm::vec3(0.31F, 0.4F, 0.56F),
                         math::smoothstep(0.0F, 0.25F, sun.y)) *
                    daylight_of(sun.y) +
                0.25F * lunar_light * moon_amount(sun);

    const glm::vec3 sun_on_x = {std::sqrt(1 - std::min(sun.y * sun.y, 1.0F)), sun.y, 0};
    for (int i = 0; i < sky_table_side * sky_table_side; ++i) {
        const glm::vec2 t =
            glm::vec2(glm::ivec2(i % sky_table_side, i / sky_table_side)) / (sky_table_side - 1.0F);
        const float cosine = 1 - 2 * t.x * t.x;
        const float rise = t.y * t.y;
        const float level = std::sqrt(1 - rise * rise);
        clear_sky_.data()[i] =
            scattered_along({level * cosine, rise, level * std::sqrt(1 - cosine * cosine)}, sun_on_x, height);
    }
}

glm::vec3 SkyDome::clear_radiance(const glm::vec3& direction) const {
    const float cosine = glm::dot(bearing_of(direction), bearing_of(sun_));
    const glm::vec2 at = glm::sqrt(glm::clamp(glm::vec2(0.5F - 0.5F * cosine, direction.y), 0.0F, 0.9999F)) *
                         (sky_table_side - 1.0F);
    const glm::ivec2 low = at;
    const glm::vec2 t = at - glm::vec2(low);
    const auto along = [&](int row) {
        return glm::mix(clear_sky_(low.x, row), clear_sky_(low.x + 1, row), t.x);
    };
    return glm::mix(along(low.y), along(low.y + 1), t.y);
}

glm::vec3 SkyDome::ambient(const glm::vec3& direction) const {
    return skylight_ * (1 + 0.65F * (direction.x * sun_.x + direction.z * sun_.z));
}

float SkyDome::cloud_shadow_at(const glm::vec3& point) const {
    return cloud_shadow(clouds_, camera_ + point, key_direction_);
}

float SkyDome::distance_to_height(const glm::vec3& direction, double height) const {
    const double along = (radius_ + camera_.y) * direction.y;
    return static_cast<float>(
        std::sqrt(along * along + (height - camera_.y) * (2 * radius_ + height + camera_.y)) - along);
}

glm::vec3 SkyDome::cloud_light(const glm::vec3& point, float depth, float towards_light) const {
    const auto thickness = static_cast<float>(clouds_.thickness);
    const float sunward = cloud_depth(clouds_, point + key_direction_ * (0.3F * thickness), 2);
    const float shade = std::max(sunward + 0.25F, 0.0F) + 0.3F * depth;
    const float lit =
        0.28F * std::exp(-1.6F * shade) * (1 + 2.5F * std::pow(std::max(towards_light, 0.0F), 6.0F)) +
        0.075F / (1 + shade);
    const float rise = (point.y - static_cast<float>(clouds_.base)) / thickness;
    return light_on_clouds_ * lit + skylight_ * math::mix(0.5F, 0.8F, rise);
}

glm::vec3 SkyDome::radiance(const glm::vec3& direction, int steps, float jitter) const {
    const glm::vec3 clear = clear_radiance(direction);
    const float off_centre = glm::distance(direction, key_direction_) / 0.008F;
    const glm::vec3 behind = clear + key_light_ * (8 * math::smoothstep(1.15F, 0.85F, off_centre) +
                                                   0.6F / (1 + off_centre * off_centre));
    if (clouds_.cover == 0) return behind;
    const float first = distance_to_height(direction, clouds_.base);
    const float stride =
        (distance_to_height(direction, clouds_.base + clouds_.thickness) - first) / static_cast<float>(steps);
    const float clarity = std::exp(-first / cloud_haze_distance);
    const float step_depth = std::min(7 * stride / static_cast<float>(clouds_.thickness), 2.2F);
    glm::vec3 light(0);
    float transmittance = 1;
    for (int i = 0; i < steps && transmittance > 0.01F && clarity > 0.03F; ++i) {
        const float t = static_cast<float>(i) + jitter;
        glm::vec3 point = camera_ + direction * (first + t * stride);
        point.y = static_cast<float>(clouds_.base + clouds_.thickness * t / steps);
        const float depth = cloud_depth(clouds_, point, 3);
        if (depth <= 0) continue;
        const float opacity =
            transmittance * (1 - std::exp(-math::smoothstep(0.0F, 0.4F, depth) * step_depth));
        light += opacity *
                 glm::mix(clear, cloud_light(point, depth, glm::dot(direction, key_direction_)), clarity);
        transmittance -= opacity;
    }
    return light + behind * transmittance;
}

}  // namespace tafoni::render
