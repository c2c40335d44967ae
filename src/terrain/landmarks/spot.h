// One sample of the ground while landmarks are laid over it, and the earthworks that join them to the land.
#pragma once

#include "core/math.h"
#include "relief/biome_sampler.h"
#include "relief/water_interpolator.h"

#include <glm/vec2.hpp>

namespace tafoni::terrain {

/// A stream is at least this many samples wide, so that it is unbroken.
inline constexpr double least_stream_samples = 1.42;

struct Spot {
    glm::dvec2 position = {0, 0};  ///< On the chart of the landmark that is being laid.
    float height = 0;
    float natural = height;  ///< The height under no landmark.
    relief::WaterSample water = {.surface = relief::no_water};
    /// 1 on ground that a landmark needs as it is, falling to 0 beside it. Other landmarks' margins spare it.
    float hold = 0;
    bool is_paved = false;     ///< It lies on a pad or a road, whose height a road must meet.
    bool is_lake_bed = false;  ///< It was dug for a lake that is a landmark.
    /// How far the margins of pads that are not `natural` have blended it, and from what height.
    float blend = 0;
    float unblended = 0;

    [[nodiscard]] bool is_wet() const { return water.kind != relief::dry; }
    [[nodiscard]] float visible_height() const { return relief::visible_height(height, water); }

    /// Moves the ground to `target`, as far as `own_hold` overrides what holds it. A river sinks with the
    /// ground, a lake deepens, and ground that is lifted out of either is dry.
    void regrade(double target, double own_hold = 0);
    /// The same, for a cut or a fill whose face has this slope: it is soil, or if steep, rock or scree.
    void excavate(double target, double slope, double own_hold = 0);
    /// Covers the ground with soil by a weight from 0 to 1.
    void cover_with_soil(float weight);

    void flood(relief::Water kind, double surface);
    void drain();
};

/// What landmarks make of the cover at a sample.
struct CoverMark {
    glm::dvec2 position = {0, 0};  ///< As in `Spot`.
    int landmark = 0;              ///< The number of the one that lies here, from 1.
    float bareness = 0;            ///< From 0 to 1: how far plants and snow are cleared.
    float road = 0;                ///< The share of the sample under a road.
};

/// Whether marks get their numbers too.
enum class MarkDetail { cover, numbers };

inline void apply_mark(const CoverMark& mark, relief::LocalClimate& climate) {
    climate.bareness = mark.bareness;
    climate.road = mark.road;
}

/// What a batch of spots is for.
struct Sampling {
    double spacing;  ///< Metres between the samples.
    bool has_water;  ///< If false, only their heights are wanted. Heights never depend on a spot's water.
};

/// About 1: how much steeper than planned a bank is here, so that banks are uneven.
double bank_unevenness(const glm::dvec2& position);
inline constexpr double least_bank_unevenness = 0.55;

/// A cut or a fill beside a level platform.
struct Bank {
    double slope;       ///< At which it leaves the platform.
    double margin;      ///< It steepens if it must, to meet the ground within this many metres.
    double unevenness;  ///< From `bank_unevenness`.

    /// The most that the ground may differ from the platform at `distance` from its edge, and be left alone.
    [[nodiscard]] double climb(double distance) const {
        // Beyond this many metres a bank grows no more uneven, or a long one would be lumpy.
        constexpr double uneven_reach = 5;
        return slope * (distance + (unevenness - 1) * std::min(distance, uneven_reach)) / 2;
    }

    /// Its height at `distance` from the platform's edge. It eases into the `ground` where it meets it.
    [[nodiscard]] double height(double platform, double ground, double distance) const {
        if (distance <= 0) return platform;
        const double difference = ground - platform;
        const double climbed = climb(distance);
        if (distance >= margin || climbed >= std::abs(difference)) return ground;
        const double left = 1 - climbed / std::abs(difference);
        return ground - difference * left * left * math::smoothstep(margin, 0.0, distance);
    }
};

}  // namespace tafoni::terrain
