// From what is measured at a sample to the `Site` that biomes and colours are chosen for.
#pragma once

#include <tafoni/core/random.h>

#include "relief/biomes.h"

#include <vector>

namespace tafoni::relief {

/// However narrow a river, a map shows it this strongly.
inline constexpr float faintest_stream = 0.45F;

/// The shape of the ground, in metres.
struct Lie {
    /// Above the sea.
    float altitude = 0;
    /// What it rises by from the sample before to the sample after.
    float eastward = 0;
    float southward = 0;
    /// Four times its height, less that of its four neighbours.
    float bend = 0;
    /// Of the water on it.
    float depth = 0;
};

struct Wetness {
    Water kind = dry;
    /// NaN where it is dry.
    float surface = 0;
    /// Square metres that drain through the sample.
    float area = 0;
    /// 1 on bedrock, and 0 on valley floors.
    float firmness = 1;
    /// Of a river too narrow to have a shore at this spacing, its width in samples. Elsewhere 0.
    float thread = 0;
};

/// The height that is seen from above: the water's, or the ground's where it is dry.
inline float visible_height(float ground, const Wetness& water) {
    return water.kind == dry ? ground : water.surface;
}

/// What the climate does to a place, and the noise that ruffles the borders of its biomes. As in `Site`.
struct Setting {
    float temperature = 0;
    float rainfall = 0;
    float patches = 0;
    float speckle = 0;
    /// Added to the bedding.
    float stain = 0;
    /// How much of each is frozen.
    float lake_ice = 0;
    float sea_ice = 0;
    /// 1 where the sun stands in the south, and -1 where it stands in the north.
    float hemisphere = 1;
    float wildness = 0;
    bool airless = false;
};

/// The shades of level beds of rock.
class Bedrock {
public:
    Bedrock(const Seed& seed, double strata);

    [[nodiscard]] float shade(float altitude) const;

private:
    /// They repeat upwards.
    std::vector<float> beds_;
};

class Surveyor {
public:
    /// `spacing` is the metres between samples.
    Surveyor(const Bedrock& bedrock, double spacing);

    [[nodiscard]] Site site(const Lie& lie, const Wetness& water, const Setting& setting) const;

private:
    const Bedrock& bedrock_;
    float per_metre_;
    float per_bend_;
    float breadth_;
};

}  // namespace tafoni::relief
