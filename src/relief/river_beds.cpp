#include "relief/river_beds.h"

#include "core/math.h"
#include "core/noise.h"
#include "relief/channel_widths.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// The range of half-widths, in cells (node spacings), that one level carves. Narrower rivers are too small
/// for its grid, and a coarser level has already carved wider ones.
constexpr Range river_half_widths = {0.6, 2.6};
/// Low ground beside a river is raised to this fraction of its depth above the water, because the next level
/// finds the shoreline from the bank's slope. Any more would show as a berm.
constexpr float min_bank_height = 0.04F;

/// Banks are raised, and eased, only at levels with a finer spacing than these, in metres.
constexpr float coarsest_raised_banks = 200;
constexpr float coarsest_eased_banks = 50;
constexpr float max_eased_half_width = 1.3F;
constexpr float eased_bank_slope = 0.3F;

/// A full bar takes this fraction of its half of the river.
constexpr float bar_narrowing = 0.4F;
/// A bar's slope at the water's edge, in depths per half-width.
constexpr float bar_slope = 0.3F;

/// From 0 to 1: how far a river has bars and cut banks, and not an even cross-section.
float naturalness(const LevelParams& level) {
    return std::min(level.meanders, 1.0F);
}

/// From 0 to 1: how far the river's side at `node` is a bar. Bars lie inside bends, and here and there
/// besides.
float bar_weight(const LevelParams& level, const LandGrid& land, int node, const ChannelSegment& segment,
                 const RiverCourse& course) {
    const Region& region = land.region;
    const glm::vec2 offset(region.x_of(node) - region.x_of(segment.node),
                           region.z_of(node) - region.z_of(segment.node));
    // A bend whose radius is six half-widths has a full bar.
    const float arc = std::min(2 * segment.half_width, 3.0F);
    const float bend = 12 * segment.half_width * course.sag(arc) / (arc * arc);
    // The wavelength is about four widths, rounded to a power of two so that it is constant along a reach.
    const double waves_per_cell =
        std::ldexp(level.cell, -std::ilogb(11.3F * segment.half_width * level.cell));
    const auto noise = static_cast<float>(
        gradient_noise(level.bar_random, static_cast<double>(region.x_of(node)) * waves_per_cell,
                       static_cast<double>(region.z_of(node)) * waves_per_cell));
    return math::smoothstep(-0.15F, 0.85F, (course.across(offset) > 0 ? bend : -bend) + 0.7F * noise);
}

/// The height of the bed above the water in depths, at `across` half-widths from the centre line. It is a
/// parabola, or on a bar a gentle ramp.
float cross_section(float across, float bar) {
    const float submerged = std::max(1 - across, 0.0F);
    return math::mix(across * across - 1, bar_slope * (across - 1) - (1 - bar_slope) * submerged * submerged,
                     bar);
}

/// Puts a node under a river. If it is on the river's own course, it stays in the channel network. Any other
/// node becomes plain river water, with no receiver.
void submerge(const LevelParams& level, int node, float bed, float water_level, LandGrid& land) {
    const bool carries_river = land.area[node] >= level.rivers.min_area;
    // A small tributary ends at the bank. But one that runs lower than the river's surface cannot drain into
    // it, and is left as it is.
    if (!carries_river && land.role[node] != hillslope && land.surface[node] < water_level) return;
    if (!carries_river && (land.water[node] == dry || land.role[node] != hillslope))
        land.surface[node] = water_level;
    land.water[node] = river;
    land.ground[node] = bed;
    if (carries_river) return;
    land.role[node] = hillslope;
    land.receiver[node] = nowhere;
    land.shift_x[node] = land.shift_z[node] = 0;
}

/// `bar` is from 0 to 1.
void carve_node(const LevelParams& level, const NearestSegment& nearest, float bar, float pin_weight,
                NodeField<float>& target_heights, LandGrid& land) {
    const auto& [node, segment, distance, water_level] = nearest;
    const float half_width = segment->half_width * (1 - bar_narrowing * bar);
    const float across = distance / half_width;
    const float depth = RiverSizes::depth(segment->half_width * level.cell);
    const float profile = water_level + depth * cross_section(across, bar);
    const float old_height = land.water[node] == dry ? target_heights[node] : land.ground[node];
    // A natural bank fades into the ground behind it.
    constexpr float farthest = max_segment_radius;
    const float fade =
        naturalness(level) * math::smoothstep(std::min(half_width + 1, farthest - 0.1F), farthest, distance);
    const float bank =
        std::clamp(old_height, std::min(profile, water_level + min_bank_height * depth), profile);
    const float shaped = across < 1 ? std::min(old_height, profile) : math::mix(bank, old_height, fade);

    const float gravel = naturalness(level) * math::smoothstep(0.8F, 0.3F, (shaped - water_level) / depth) *
                         math::mix(0.4F, 1.0F, bar) * (1 - fade);
    land.sediment[node] = std::max(land.sediment[node], static_cast<std::uint8_t>(255 * gravel));
    const float carved = math::mix(shaped, old_height, pin_weight);
    if (across < 1 && carved < water_level) {
        submerge(level, node, carved, water_level, land);
    } else if (land.water[node] == dry) {
        target_heights[node] = carved;
    }
}

}  // namespace

void raise_to_banks(const LevelParams& level, const LandGrid& land, NodeField<float>& heights) {
    if (level.meanders == 0 || level.cell >= coarsest_raised_banks) return;
    for (const int node : find_channels(land, level.rivers.min_area)) {
        if (land.water[node] == dry)
            heights[node] += naturalness(level) * RiverSizes::depth(level.rivers.half_width(land.area[node]));
    }
}

void ease_banks(const LevelParams& level, const PinWeights& pin_weights, NodeField<float>& target_heights,
                const LandGrid& land) {
    if (level.meanders == 0 || level.cell > coarsest_eased_banks) return;
    std::vector<ChannelSegment> segments;
    std::vector<float> half_widths;
    for (const int node : find_channels(land, level.rivers.min_area)) {
        const float half_width = level.rivers.half_width(land.area[node]);
        if (half_width >= max_eased_half_width * level.cell) continue;
        segments.push_back({node, 0, max_segment_radius});
        half_widths.push_back(half_width);
    }
    for (const auto& [node, segment, distance, water_level] : nearest_channels(land, segments)) {
        if (land.water[node] != dry || land.area[node] >= level.rivers.min_area) continue;
        const float half_width = half_widths[segment - segments.data()];
        const float bank = water_level + RiverSizes::depth(half_width) +
                           eased_bank_slope * std::max(distance * level.cell - half_width, 0.0F);
        const float weight = naturalness(level) * math::smoothstep<float>(max_segment_radius, 0, distance) *
                             (1 - pin_weights[node]);
        target_heights[node] -= weight * std::max(target_heights[node] - bank, 0.0F);
    }
}

void widen_rivers(const LevelParams& level, const PinWeights& pin_weights, NodeField<float>& target_heights,
                  LandGrid& land) {
    std::vector<ChannelSegment> segments;
    std::vector<RiverCourse> courses;
    for_each_channel(
        level, land, level.rivers.water_half_width, 0, river_half_widths, [&](int node, float half_width) {
            if (land.area[node] < level.rivers.min_area) return;
            segments.push_back(
                {node, half_width, math::mix<float>(half_width + 1, max_segment_radius, naturalness(level))});
            if (level.meanders > 0) courses.emplace_back(land, node);
        });
    for (const NearestSegment& nearest : nearest_channels(land, segments)) {
        const int node = nearest.node;
        if (is_standing(land.water[node]) || (land.role[node] & pinned) != 0) continue;
        const float bar = courses.empty()
                              ? 0
                              : naturalness(level) * bar_weight(level, land, node, *nearest.segment,
                                                                courses[nearest.segment - segments.data()]);
        carve_node(level, nearest, bar, pin_weights[node], target_heights, land);
    }
}

}  // namespace tafoni::relief
