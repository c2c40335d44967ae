#include "asset/clouds.h"

#include <tafoni/core/random.h>

#include "core/math.h"
#include "core/vector_math.h"

#include <glm/common.hpp>

#include <cmath>

namespace tafoni {
namespace {

constexpr int cloud_texels = cloud_noise_side * cloud_noise_side * cloud_noise_side;
constexpr float cloud_noise_deviation = 0.16F;
constexpr glm::vec3 cloud_warp = {700, 1900, -500};  ///< In metres.

/// In metres: the least height of the clouds' base above the datum, and above the ground.
constexpr double lowest_cloud_base = 2200;
constexpr double cloud_clearance = 1700;
constexpr Range cumulus_thickness = {450, 1400};
constexpr double weather_district = 32768;

int texel_index(const glm::ivec3& at, int side) {
    return (at.x & (side - 1)) + side * ((at.y & (side - 1)) + side * (at.z & (side - 1)));
}

/// Calls `value` for each texel of the cube, at its position in cells. `cells` is a power of two.
template <class Value>
void add_cloud_octave(std::vector<float>& sums, int cells, float weight, const Value& value) {
    const Random random = Random(0).fork("clouds", cells);
    std::vector<glm::vec3> points(std::size_t{1} * cells * cells * cells);
    for (int i = 0; i < std::ssize(points); ++i)
        points[i] = {random.uniform(i, 0), random.uniform(i, 1), random.uniform(i, 2)};
    const auto point_of = [&](const glm::ivec3& cell) { return points[texel_index(cell, cells)]; };
    for (int i = 0; i < cloud_texels; ++i) {
        const glm::ivec3 texel =
            glm::ivec3(i, i / cloud_noise_side, i / (cloud_noise_side * cloud_noise_side)) % cloud_noise_side;
        sums[i] += weight * value(glm::vec3(texel * cells) / float{cloud_noise_side}, point_of);
    }
}

/// Worley's cellular noise, inverted so that it bulges.
constexpr auto billow_noise = [](const glm::vec3& at, const auto& point_of) {
    float nearest = 1;
    for (int i = 0; i < 27; ++i) {
        const glm::ivec3 cell = glm::ivec3(at) + glm::ivec3(i, i / 3, i / 9) % 3 - 1;
        const glm::vec3 offset = glm::vec3(cell) + point_of(cell) - at;
        nearest = std::min(nearest, math::dot(offset, offset));
    }
    return -std::sqrt(nearest);
};

/// Perlin's gradient noise.
constexpr auto smooth_noise = [](const glm::vec3& at, const auto& point_of) {
    float sum = 0;
    for (int i = 0; i < 8; ++i) {
        const glm::ivec3 corner = glm::ivec3(at) + glm::ivec3(i, i / 2, i / 4) % 2;
        const glm::vec3 offset = at - glm::vec3(corner);
        const glm::vec3 t = 1.0F - glm::abs(offset);
        const glm::vec3 weights = t * t * (3.0F - 2.0F * t);
        sum += weights.x * weights.y * weights.z * math::dot(point_of(corner) - 0.5F, offset);
    }
    return sum;
};

template <class Value>
std::vector<std::uint8_t> cloud_channel(const Value& value) {
    std::vector<float> sums(cloud_texels);
    for (const int cells : {4, 8, 16}) add_cloud_octave(sums, cells, 4.0F / static_cast<float>(cells), value);
    double mean = 0;
    double square = 0;
    for (const double sum : sums) mean += sum / cloud_texels, square += sum * sum / cloud_texels;
    const double gain = cloud_noise_deviation / std::sqrt(square - mean * mean);
    std::vector<std::uint8_t> codes(cloud_texels);
    std::ranges::transform(sums, codes.begin(), [&](double sum) {
        return static_cast<std::uint8_t>(std::clamp(128 + 255 * gain * (sum - mean), 0.0, 255.0));
    });
    return codes;
}

/// One channel, trilinearly filtered, in standard deviations. It repeats `repeats` times in `cloud_period`.
float sample_cloud_noise(std::uint8_t Pixel::*channel, const glm::vec3& point, float repeats) {
    static const std::span<const Pixel> texels = cloud_noise();
    const glm::vec3 at = point * static_cast<float>(repeats * cloud_noise_side / cloud_period) - 0.5F;
    const glm::vec3 corner = glm::floor(at);
    const glm::vec3 t = at - corner;
    const glm::ivec3 low = corner;
    const auto along_x = [&](int y, int z) {
        const Pixel* row = &texels[texel_index({0, low.y + y, low.z + z}, cloud_noise_side)];
        return math::mix<float>(row[low.x & (cloud_noise_side - 1)].*channel,
                                row[(low.x + 1) & (cloud_noise_side - 1)].*channel, t.x);
    };
    const float code = math::mix(math::mix(along_x(0, 0), along_x(1, 0), t.y),
                                 math::mix(along_x(0, 1), along_x(1, 1), t.y), t.z);
    return (code / 255 - 0.5F) / cloud_noise_deviation;
}

/// Long waves, which move the pattern through the cube of noise so that no repeat shows. `at` is in periods.
float cloud_waves(const glm::vec3& at) {
    const glm::vec4 phases =
        at.x * glm::vec4(3, -2, 23, -17) + at.y * glm::vec4(1, -3, 7, 5) + at.z * glm::vec4(2, 5, 11, 29);
    const glm::vec4 waves = glm::smoothstep(0.0F, 0.5F, glm::abs(glm::fract(phases) - 0.5F));
    return 14 * (waves.x + waves.y) + 2.6F * (waves.z + waves.w);
}

}  // namespace

std::span<const Pixel> cloud_noise() {
    static const std::vector<Pixel> texels = [] {
        const std::vector<std::uint8_t> billows = cloud_channel(billow_noise);
        const std::vector<std::uint8_t> smooth = cloud_channel(smooth_noise);
        // Far parts of one noise serve as independent ones.
        std::vector<Pixel> made(cloud_texels);
        for (int i = 0; i < cloud_texels; ++i)
            made[i] = {billows[i], smooth[i], smooth[i ^ texel_index({32, 32, 0}, cloud_noise_side)],
                       smooth[i ^ texel_index({0, 32, 32}, cloud_noise_side)]};
        return made;
    }();
    return texels;
}

float cloud_depth(const CloudLayer& layer, const glm::vec3& point, int octaves) {
    const auto rise = static_cast<float>((point.y - layer.base) / layer.thickness);
    glm::vec3 at = point + glm::vec3(layer.offset.x, 0, layer.offset.y);
    at += cloud_warp * cloud_waves(at / static_cast<float>(cloud_period));
    const float patches = sample_cloud_noise(&Pixel::green, at, 13);
    // A cloud has a flat base, and narrows towards its top.
    float depth = static_cast<float>(4.6 * layer.cover - 2.3) - 1.7F * rise * rise + 0.5F * patches +
                  0.9F * sample_cloud_noise(&Pixel::red, at, 112);
    // The finer octaves seldom reach this far.
    if (depth < -1.2F) return depth;
    if (octaves > 1) depth += 0.36F * sample_cloud_noise(&Pixel::red, at, 464);
    if (octaves > 2) depth += 0.15F * sample_cloud_noise(&Pixel::red, at, 1700);
    return depth;
}

float cloud_shadow(const CloudLayer& layer, const glm::vec3& point, const glm::vec3& sun) {
    const float rise = static_cast<float>(layer.base + 0.25 * layer.thickness) - point.y;
    if (layer.cover == 0 || rise < 0) return 1;
    const float depth = cloud_depth(layer, point + sun * (rise / std::max(sun.y, 0.15F)), 1);
    return 1 - 0.8F * math::smoothstep(-0.1F, 0.5F, depth);
}

CloudLayer clouds_over(const Surface& surface, const glm::dvec3& point, const glm::dvec2& place,
                       const glm::dvec3& sun, std::optional<double> cover, double least_base) {
    const Habitat habitat = surface.survey({.corner = point, .spacing = 256})(0, 0);
    // Each district has its own weather: from a few flat clouds to a sky full of towering ones.
    const glm::i64vec2 district = glm::floor(glm::dvec2(point.x, point.z) / weather_district);
    const double weather = Random(0).fork("weather").uniform(district.x, district.y);
    const double usual_cover = math::mix(0.12, 0.31, math::smoothstep(0.0F, 0.9F, habitat.moisture));
    const double share = cover.value_or(std::max(usual_cover + math::mix(-0.17, 0.09, weather), 0.0));
    CloudLayer layer = {
        .cover = share,
        .base = std::max({lowest_cloud_base, habitat.ground.height + cloud_clearance, least_base}),
        .thickness =
            math::mix(cumulus_thickness.low, cumulus_thickness.high, math::smoothstep(0.1, 0.42, share))};
    const glm::dvec2 wrapped = glm::mod(place, cloud_period);
    const auto sunlight_around = [&] {
        float sum = 0;
        for (int i = 0; i < 9; ++i) {
            const glm::dvec2 at = wrapped + glm::dvec2(glm::ivec2(i % 3, i / 3) - 1) * 500.0;
            sum += cloud_shadow(layer, {at.x, habitat.ground.height, at.y}, sun);
        }
        return sum / 9;
    };
    for (int i = 0; i < 64 && sunlight_around() < 0.99F; ++i) layer.offset += glm::dvec2(1130, 470);
    return layer;
}

}  // namespace tafoni
