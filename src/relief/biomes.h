// What grows or lies on the ground, from its climate and shape. Every rule is a smooth ramp, so borders
// follow the land and its mottling, and the biome of a place is simply what covers most of it.
#pragma once

#include <tafoni/asset/categories.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/surface.h>

#include "relief/land.h"

#include <span>
#include <vector>

namespace tafoni::relief {

/// All that is known of one place.
struct Site {
    /// Metres above the sea.
    float altitude = 0;
    /// Rise over run, and how much of that faces the pole.
    float slope = 0;
    float shade = 0;
    /// Positive on crests and negative in hollows, as a change of slope.
    float convexity = 0;
    /// The year's mean, in degrees Celsius, and its rain in millimetres.
    float temperature = 0;
    float rainfall = 0;
    /// 1 on valley floors.
    float silt = 0;
    /// Noise of about -1 to 1: one with broad patches, and one as fine as the samples.
    float patches = 0;
    float speckle = 0;
    /// Negative on pale beds of rock, and positive on dark red ones.
    float bedding = 0;

    Water water = dry;
    float depth = 0;
    /// How much of a dry site a narrow river covers.
    float stream = 0;
    /// How much of standing water is frozen.
    float ice = 0;
    /// Towards 1 as a site grows so large that it holds woods and clearings, or snow and bare ground, alike.
    float breadth = 0;
    /// At 1, wet lands are all forest and deserts have dark stony ground. At 0, there is pasture and sand.
    float wildness = 0;
    /// Bare dust and stone. Its `bedding` tells dark from bright.
    bool airless = false;
};

/// Sea or lake that is not frozen.
inline bool is_open_water(const Site& site) {
    return is_standing(site.water) && site.ice < 0.5F;
}

/// A river with shores, and not a line that is drawn on the ground.
inline bool is_wide_river(const Site& site) {
    return site.water == river && site.stream == 0;
}

/// The numbers are stored in users' files, so new ones go last.
enum class Biome {
    sea,
    lake,
    river,
    wetland,
    beach,
    desert,
    steppe,
    grassland,
    forest,
    conifers,
    rainforest,
    tundra,
    rock,
    snow,
    ice
};

/// A name and a map colour for each, in order.
std::vector<Category> biome_legend();

std::vector<std::string> biome_names();

Biome biome_of(const Site& site);

/// With its ground unset.
inline Habitat habitat_of(const Site& site) {
    return {.biome = static_cast<std::uint8_t>(biome_of(site)), .is_wet = site.water != dry};
}

/// The shares of rock, plants, bare soil or sand, and snow. They sum to 255.
Pixel material_weights(const Site& site);

/// The colours seen from above in even light, water included.
void natural_colors(std::span<const Site> sites, std::span<Pixel> out);

inline std::vector<Pixel> natural_colors(std::span<const Site> sites) {
    std::vector<Pixel> colors(sites.size());
    natural_colors(sites, colors);
    return colors;
}

}  // namespace tafoni::relief
