// Colours are sRGB, and are mixed as such. The ground's take most of the time that a coloured tile does, so
// they are found for four sites at once.
#include "relief/biomes.h"
#include "relief/cover.h"

#include <glm/vec3.hpp>

#include <algorithm>

namespace tafoni::relief {
namespace {

using namespace four;

struct FourSites {
    Floats altitude, slope, shade, convexity, temperature, rainfall, silt, patches, speckle, bedding, breadth,
        wildness;
};

/// From the first four, of which the last stands in for any that are missing.
FourSites gather(std::span<const Site> sites) {
    const auto each = [&](float Site::*member) {
        const auto of = [&](std::size_t i) { return sites[std::min(i, sites.size() - 1)].*member; };
        return Floats{of(0), of(1), of(2), of(3)};
    };
    return {each(&Site::altitude),    each(&Site::slope),    each(&Site::shade),   each(&Site::convexity),
            each(&Site::temperature), each(&Site::rainfall), each(&Site::silt),    each(&Site::patches),
            each(&Site::speckle),     each(&Site::bedding),  each(&Site::breadth), each(&Site::wildness)};
}

struct Colors {
    Floats red, green, blue;

    Colors operator+(const Colors& other) const {
        return {red + other.red, green + other.green, blue + other.blue};
    }
    Colors operator-(const Colors& other) const {
        return {red - other.red, green - other.green, blue - other.blue};
    }
    Colors operator*(Floats factor) const { return {red * factor, green * factor, blue * factor}; }
};

constexpr Colors all(float red, float green, float blue) {
    return {spread<Floats>(red), spread<Floats>(green), spread<Floats>(blue)};
}

Colors plant_color(const FourSites& site, const Cover<Floats>& cover) {
    constexpr Colors straw = all(164, 152, 104);
    constexpr Colors meadow = all(106, 128, 72);
    constexpr Colors moor = all(124, 122, 90);
    const Colors grass = mix(straw, meadow, ramp(0.4F, 1.0F, cover.moisture + 0.12F * site.speckle));
    return mix(moor, grass, ramp(1.0F, 6.0F, cover.warmth));
}

Colors tree_color(const Cover<Floats>& cover) {
    constexpr Colors broadleaf = all(72, 98, 56);
    constexpr Colors needles = all(58, 82, 60);
    constexpr Colors jungle = all(56, 90, 52);
    return mix(mix(broadleaf, jungle, ramp(18.0F, 24.0F, cover.warmth)), needles, needle_share(cover));
}

Colors ground_color(const FourSites& site) {
    constexpr Colors earth = all(140, 126, 104);
    constexpr Colors dust = all(182, 154, 116);
    constexpr Colors sand = all(216, 198, 154);
    constexpr Colors grey_rock = all(124, 122, 120);
    constexpr Colors brown_rock = all(140, 114, 92);
    constexpr Colors bed_tint = all(-4, 18, 20);
    constexpr Colors snow = all(240, 243, 248);
    const Cover cover = cover_of(site);
    const Floats aridity = ramp(0.8F, 0.3F, cover.moisture) * ramp(0.0F, 8.0F, cover.warmth);

    Colors color =
        mix(earth,
            mix(dust, sand, ramp(0.1F, 0.0F, site.slope) * (0.25F + 0.3F * site.patches + 0.4F * site.silt)),
            aridity);
    // A desert's uplands show the dark varnish of their stones.
    color = color * (1 - 0.3F * site.wildness * aridity *
                             ramp(-0.01F, 0.11F,
                                  site.slope * (0.3F + 0.7F * site.breadth) + 0.045F * site.bedding +
                                      0.012F * site.patches));
    color = mix(color - bed_tint * (0.7F * site.bedding), plant_color(site, cover), cover.grass);
    // From afar, woods are darkened by their own shadows.
    color = mix(color, tree_color(cover) * (1 + 0.1F * site.speckle - 0.2F * site.breadth), cover.trees);
    color = mix(color, sand, cover.beach);
    color = mix(color, mix(grey_rock, brown_rock, aridity) - bed_tint * site.bedding, cover.rock);
    return mix(color * (1 + 0.045F * site.speckle), snow, cover.snow);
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
    const glm::vec3 deep =
        mix(site.water == sea ? deep_sea : deep_lake, abyss, ramp(150.0F, 5200.0F, site.depth));
    return mix(mix(deep, shallows, 1 / (1 + site.depth / 14)),
               pack_ice * (1 + 0.02F * site.speckle + 0.045F * site.patches), site.ice);
}

Pixel finished(const Site& site, const glm::vec3& ground) {
    constexpr glm::vec3 stream = {66, 108, 134};
    const float wetness = is_wide_river(site) ? 0.55F + 0.45F * ramp(0.0F, 0.6F, site.depth) : site.stream;
    const glm::vec3 color = site.water == sea || site.water == lake
                                ? still_water_color(site)
                                : mix(site.airless ? regolith_color(site) : ground, stream, wetness);
    const auto channel = [](float value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
    };
    return {channel(color.r), channel(color.g), channel(color.b), 255};
}

bool shows_soil(const Site& site) {
    return !site.airless && site.water != sea && site.water != lake;
}

}  // namespace

[[gnu::flatten]] void natural_colors(std::span<const Site> sites, std::span<Pixel> out) {
    for (std::size_t first = 0; first < sites.size(); first += 4) {
        const std::span group = sites.subspan(first, std::min<std::size_t>(4, sites.size() - first));
        const Colors ground = std::ranges::any_of(group, shows_soil) ? ground_color(gather(group)) : Colors{};
        for (std::size_t i = 0; i < group.size(); ++i)
            out[first + i] = finished(group[i], {ground.red[i], ground.green[i], ground.blue[i]});
    }
}

}  // namespace tafoni::relief
