#include "relief/biomes.h"

#include "core/math.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>

namespace tafoni::relief {
namespace {

using math::mix;

/// As `math::smoothstep`, but the division folds away where the ends are constants.
constexpr float ramp(float from, float to, float x) {
    const float t = std::min(std::max((x - from) * (1 / (to - from)), 0.0F), 1.0F);
    return t * t * (3 - 2 * t);
}

/// A ramp that is up to `spread` longer at each end.
constexpr float broad_ramp(float from, float to, float spread, const Site& site, float x) {
    return ramp(from - spread * site.breadth, to + spread * site.breadth, x);
}

/// Layers from the top down, each as the share that it hides of what lies beneath.
struct Cover {
    float snow;
    float rock;
    float beach;
    float trees;
    float grass;
    /// Rain over what the warmth could evaporate.
    float moisture;
    float warmth;
};

Cover cover_of(const Site& site) {
    const float warmth = site.temperature - 1.6F * site.shade + 0.7F * site.patches + 0.35F * site.speckle;
    const float hollow = std::clamp(-site.convexity, -0.5F, 0.5F);
    const float gathering = 1 + 0.5F * site.silt + 0.5F * hollow + 0.2F * site.shade + 0.16F * site.patches;
    const float moisture = site.rainfall * gathering / (280 + 40 * std::max(site.temperature, 0.0F));
    const float verdure = ramp(0.1F, 0.6F, moisture + 0.06F * site.speckle) * ramp(-2.5F, 1.5F, warmth);

    // Roots hold steeper ground than bare soil does.
    const float steepness = site.slope - 0.35F * hollow + 0.07F * site.speckle + 0.06F * site.patches;
    const float rock =
        std::max(ramp(0, 0.26F, steepness - mix(0.26F, mix(0.55F, 0.8F, ramp(0, 6, warmth)), verdure)),
                 ramp(0.5F, -2.5F, warmth) * ramp(0.1F, 0.4F, site.slope));
    // Woods keep to the slopes, and leave clearings and the valley floors to grass.
    const float woodiness = std::min(moisture, 0.9F + 0.2F * moisture) + 0.3F * site.patches +
                            0.13F * site.speckle + 0.3F * ramp(0, 0.35F, site.slope) - 0.35F * site.silt +
                            0.3F * site.wildness * ramp(0.55F, 1.3F, moisture);
    return {.snow = broad_ramp(-1.6F, -3.0F, -0.6F, site, warmth - 3 * hollow) *
                    ramp(1.05F, 0.72F, steepness) * ramp(20, 150, site.rainfall),
            .rock = rock,
            .beach = ramp(1.8F, 0.8F,
                          site.altitude - 14 * site.slope + 0.5F * site.speckle + 0.7F * site.patches) *
                     ramp(0.7F, 0.4F, site.slope) * (1 - site.breadth),
            .trees = broad_ramp(1.08F, 1.24F, 0.36F, site, woodiness) *
                     broad_ramp(3.0F, 4.2F, 1.2F, site, warmth + 0.8F * site.speckle),
            .grass = verdure,
            .moisture = moisture,
            .warmth = warmth};
}

float needle_share(const Cover& cover) {
    return ramp(9.5F, 6.5F, cover.warmth);
}

// Colours are sRGB, and are mixed as such.
glm::vec3 plant_color(const Site& site, const Cover& cover) {
    constexpr glm::vec3 straw = {164, 152, 104};
    constexpr glm::vec3 meadow = {106, 128, 72};
    constexpr glm::vec3 moor = {124, 122, 90};
    const glm::vec3 grass = mix(straw, meadow, ramp(0.4F, 1.0F, cover.moisture + 0.12F * site.speckle));
    return mix(moor, grass, ramp(1, 6, cover.warmth));
}

glm::vec3 tree_color(const Cover& cover) {
    constexpr glm::vec3 broadleaf = {72, 98, 56};
    constexpr glm::vec3 needles = {58, 82, 60};
    constexpr glm::vec3 jungle = {56, 90, 52};
    return mix(mix(broadleaf, jungle, ramp(18, 24, cover.warmth)), needles, needle_share(cover));
}

/// Dust slides off slopes, and leaves them brighter.
glm::vec3 regolith_color(const Site& site) {
    constexpr glm::vec3 highland = {136, 133, 128};
    constexpr glm::vec3 darkening = {48, 46, 41};
    return highland *
               (1 + 0.035F * site.speckle + 0.02F * site.patches + 0.12F * ramp(0.2F, 0.9F, site.slope)) -
           darkening * (site.bedding / (1 - 0.6F * std::min(site.bedding, 0.0F)));
}

glm::vec3 still_water_color(const Site& site) {
    constexpr glm::vec3 shallows = {74, 140, 150};
    constexpr glm::vec3 deep_sea = {28, 70, 112};
    constexpr glm::vec3 deep_lake = {34, 84, 112};
    constexpr glm::vec3 abyss = {12, 38, 86};
    constexpr glm::vec3 pack_ice = {212, 225, 238};
    const glm::vec3 deep = mix(site.water == sea ? deep_sea : deep_lake, abyss, ramp(150, 5200, site.depth));
    return mix(mix(deep, shallows, 1 / (1 + site.depth / 14)),
               pack_ice * (1 + 0.02F * site.speckle + 0.045F * site.patches), site.ice);
}

glm::vec3 ground_color(const Site& site) {
    constexpr glm::vec3 earth = {140, 126, 104};
    constexpr glm::vec3 dust = {182, 154, 116};
    constexpr glm::vec3 sand = {216, 198, 154};
    constexpr glm::vec3 grey_rock = {124, 122, 120};
    constexpr glm::vec3 brown_rock = {140, 114, 92};
    constexpr glm::vec3 bed_tint = {-4, 18, 20};
    constexpr glm::vec3 snow = {240, 243, 248};
    if (site.airless) return regolith_color(site);
    const Cover cover = cover_of(site);
    const float aridity = ramp(0.8F, 0.3F, cover.moisture) * ramp(0, 8, cover.warmth);

    glm::vec3 color = mix(
        earth, mix(dust, sand, ramp(0.1F, 0, site.slope) * (0.25F + 0.3F * site.patches + 0.4F * site.silt)),
        aridity);
    // A desert's uplands show the dark varnish of their stones.
    color *= 1 - 0.3F * site.wildness * aridity *
                     ramp(-0.01F, 0.11F,
                          site.slope * (0.3F + 0.7F * site.breadth) + 0.045F * site.bedding +
                              0.012F * site.patches);
    color = mix(color - bed_tint * (0.7F * site.bedding), plant_color(site, cover), cover.grass);
    // From afar, woods are darkened by their own shadows.
    color = mix(color, tree_color(cover) * (1 + 0.1F * site.speckle - 0.2F * site.breadth), cover.trees);
    color = mix(color, sand, cover.beach);
    color = mix(color, mix(grey_rock, brown_rock, aridity) - bed_tint * site.bedding, cover.rock);
    return mix(color * (1 + 0.045F * site.speckle), snow, cover.snow);
}

}  // namespace

std::vector<Category> biome_legend() {
    return {{"sea", {38, 84, 132, 255}},        {"lake", {70, 130, 180, 255}},
            {"river", {90, 160, 210, 255}},     {"wetland", {88, 140, 120, 255}},
            {"beach", {236, 220, 170, 255}},    {"desert", {214, 178, 116, 255}},
            {"steppe", {186, 182, 110, 255}},   {"grassland", {140, 180, 90, 255}},
            {"forest", {66, 126, 58, 255}},     {"conifers", {40, 88, 66, 255}},
            {"rainforest", {20, 110, 40, 255}}, {"tundra", {156, 150, 124, 255}},
            {"rock", {122, 114, 108, 255}},     {"snow", {245, 247, 250, 255}},
            {"ice", {196, 220, 238, 255}}};
}

Biome biome_of(const Site& site) {
    constexpr std::array waters = {Biome::river, Biome::lake, Biome::sea, Biome::wetland};
    if (site.ice > 0.5F) return Biome::ice;
    if (site.water != dry) return waters[site.water - river];
    const Cover cover = cover_of(site);
    if (cover.snow > 0.5F) return Biome::snow;
    if (cover.rock > 0.5F) return Biome::rock;
    if (site.airless) return Biome::desert;
    if (cover.beach > 0.5F) return Biome::beach;
    if (cover.trees > 0.5F) {
        if (needle_share(cover) > 0.5F) return Biome::conifers;
        return cover.warmth > 21 && cover.moisture > 1.3F ? Biome::rainforest : Biome::forest;
    }
    if (cover.warmth < 3.6F) return Biome::tundra;
    if (cover.moisture > 2.2F && site.silt > 0.8F) return Biome::wetland;
    if (cover.grass < 0.5F) return Biome::desert;
    return cover.moisture < 0.7F ? Biome::steppe : Biome::grassland;
}

Pixel material_weights(const Site& site) {
    const Cover cover = cover_of(site);
    const bool drowned = site.water != dry && site.water != pond;
    const float snow = drowned ? 0 : cover.snow;
    const float hard = mix(snow, 1.0F, cover.rock);
    const float green = drowned ? 0 : (1 - cover.beach) * mix(cover.grass, 1.0F, cover.trees);
    // Rounding the running totals keeps the sum exact.
    const auto level = [](float total) { return static_cast<int>(std::min(total * 256, 255.0F)); };
    const std::array totals = {level(snow), std::max(level(hard), level(snow)),
                               level(mix(hard, 1.0F, green))};
    const auto share = [](int value) { return static_cast<std::uint8_t>(value); };
    const int covered = std::max(totals[2], totals[1]);
    return {share(totals[1] - totals[0]), share(covered - totals[1]), share(255 - covered), share(totals[0])};
}

Pixel natural_color(const Site& site) {
    constexpr glm::vec3 stream = {66, 108, 134};
    glm::vec3 color;
    if (site.water == sea || site.water == lake) {
        color = still_water_color(site);
    } else {
        const bool wide = site.water == river && site.stream == 0;
        color =
            mix(ground_color(site), stream, wide ? 0.55F + 0.45F * ramp(0, 0.6F, site.depth) : site.stream);
    }
    const auto channel = [](float value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
    };
    return {channel(color.r), channel(color.g), channel(color.b), 255};
}

}  // namespace tafoni::relief
