#include "relief/biomes.h"

#include "core/math.h"
#include "relief/cover.h"

#include <algorithm>
#include <array>

namespace tafoni::relief {

using math::mix;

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

std::vector<std::string> biome_names() {
    std::vector<std::string> names;
    for (const Category& biome : biome_legend()) names.push_back(biome.name);
    return names;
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

}  // namespace tafoni::relief
