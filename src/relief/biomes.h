// Biomes, splat weights and colours from climate and topography. Every rule is a smooth ramp, so borders
// follow the land and its noise, and a sample's biome is whichever ground cover dominates there.
#pragma once

#include <tafoni/asset/categories.h>
#include <tafoni/asset/ground_material.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/surface.h>

#include "relief/land_grid.h"

#include <span>
#include <vector>

namespace tafoni::relief {

/// The inputs from which the biome, splat weights and colour of one sample (a point of a map) are chosen.
struct BiomeSample {
    /// Metres above the sea.
    float altitude = 0;
    /// The slope as rise over run, and its component that faces the pole, away from the sun.
    float slope = 0;
    float shade = 0;
    /// Positive on crests and negative in valleys, as a change of slope.
    float convexity = 0;
    /// The annual mean temperature in degrees Celsius, and the annual rainfall in millimetres.
    float temperature = 0;
    float rainfall = 0;
    /// How far the ground is river sediment: 1 on valley floors, and 0 on bedrock.
    float silt = 0;
    /// How far the ground's own mantle says where rock is bare, from 0 to 1. At 0 that follows the slope
    /// alone.
    float mantled = 0;
    /// From 0 to 1: how far the mantle leaves the rock bare, and how far it is bare scree, gravel or sand.
    float bedrock = 0;
    float sediment = 0;
    /// Noise of about -1 to 1: one with broad patches, and one as fine as the samples.
    float patches = 0;
    float speckle = 0;
    /// The tint of the rock strata: negative on pale beds, and positive on dark red ones.
    float bedding = 0;

    Water water = dry;
    float depth = 0;  ///< The water's depth in metres.
    /// The fraction of the sample that is tinted by a river narrower than the sample.
    float narrow_river = 0;
    /// The frozen fraction of standing water.
    float ice = 0;
    /// From 0 to 1. It nears 1 as a sample grows so large that it averages woods with clearings, or snow with
    /// bare ground.
    float coarseness = 0;
    /// At 1, wet lands are all forest and deserts have dark stony ground. At 0, there is pasture and sand.
    float wildness = 0;
    /// Regolith, as on the Moon. `bedding` then tells dark ground from bright.
    bool airless = false;
    /// The drainage area in square metres, and the width in metres of the cells that it was routed on.
    float area = 0;
    float cell = 1;
    /// A user's snow line acts on the snow alone, through degrees added to the temperature, and a least
    /// precipitation in millimetres a year.
    float snow_warming = 0;
    float min_snowfall = 0;
    /// 1 if the ground has no mantle at any spacing, and otherwise 0.
    float soilless = 0;
    float cleared = 0;  ///< From 0 to 1: how far it is bare by the user's wish, and not for drought.
    float road = 0;     ///< The share of the sample under a road, which is clear of plants and snow.
};

/// Sea or lake that is not frozen.
inline bool is_open_water(const BiomeSample& sample) {
    return is_standing(sample.water) && sample.ice < 0.5F;
}

/// A river that is wide enough to have shores, as opposed to a line tinted onto the ground.
inline bool is_wide_river(const BiomeSample& sample) {
    return sample.water == river && sample.narrow_river == 0;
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

/// A name and a map colour for each `Biome`, in order.
std::vector<Category> biome_legend();

std::vector<std::string> biome_names();

Biome biome_of(const BiomeSample& sample);

/// From 0 to 1: the drainage area, made fit for a mask.
float streams_of(Water water, float area, float cell);

/// The sample's biome and masks, for scatter rules. The caller must fill in `Habitat::ground`.
Habitat habitat_of(const BiomeSample& sample);

MaterialWeights materials_of(const BiomeSample& sample);

/// The materials in four groups: rock and scree in red, plants in green, other bare ground in blue, and snow
/// in alpha.
inline Pixel grouped_weights(const MaterialWeights& weights) {
    const auto sum = [&](auto... materials) {
        return static_cast<std::uint8_t>((weights[static_cast<int>(materials)] + ...));
    };
    using enum GroundMaterial;
    return {sum(rock, scree), sum(grass, forest_floor), sum(gravel, sand, soil, road), sum(snow)};
}

inline Pixel material_weights(const BiomeSample& sample) {
    return grouped_weights(materials_of(sample));
}

/// What sets the ground's textures in a climate.
struct GroundPalette {
    std::array<glm::vec3, ground_material_count> colors;  ///< sRGB, from 0 to 255.
    float moss = 0;                                       ///< From 0 in deserts to 1 in wet lands.
    bool has_conifers = false;
};

GroundPalette palette_of(const BiomeSample& sample);

/// Where `cover_samples` writes. Each points to a value for every sample. Masks run from 0 to 255.
struct CoverRow {
    Pixel* color;
    std::uint8_t* biome;
    std::uint8_t* sediment;
    std::uint8_t* wetness;
    std::uint8_t* canopy;
    std::array<std::uint8_t*, ground_material_count> materials;
};

/// All that the functions here tell of each sample, in one pass.
void cover_samples(std::span<const BiomeSample> samples, const CoverRow& out);

/// The materials at samples 0, 2, 4 and so on of a row, one for each element of `out`.
void materials_of_even_samples(std::span<const BiomeSample> row, std::span<MaterialWeights> out);

/// The albedo seen from above, water included.
void natural_colors(std::span<const BiomeSample> samples, std::span<Pixel> out);

inline std::vector<Pixel> natural_colors(std::span<const BiomeSample> samples) {
    std::vector<Pixel> colors(samples.size());
    natural_colors(samples, colors);
    return colors;
}

}  // namespace tafoni::relief
