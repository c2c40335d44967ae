#include "terrain/wetting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

namespace tafoni::terrain {
namespace {

constexpr float no_water = std::numeric_limits<float>::quiet_NaN();

/// Amid wet nodes, interpolation may lift a shallow bed by this many metres without making an islet.
constexpr float overshoot = 0.25F;

Wetness at_node(const Waters& waters, int column, int row) {
    const auto kind = static_cast<relief::Water>(waters.kind(column, row));
    return {kind, kind == relief::dry ? no_water : waters.surface(column, row), waters.area(column, row),
            waters.firmness(column, row), waters.thread(column, row)};
}

/// A node around a sample.
struct Corner {
    int column;
    int row;
    float weight;
    /// No other sample is nearer to it, so what runs through it must show in this one.
    bool owned;
};

using Corners = std::array<Corner, 4>;

/// The one whose flow the sample shows: the largest that it owns, or else the nearest.
const Corner& main_corner(const Waters& waters, const Corners& corners) {
    const Corner* chosen = &*std::ranges::max_element(corners, {}, &Corner::weight);
    for (const Corner& corner : corners) {
        if (corner.owned && waters.area(corner.column, corner.row) > waters.area(chosen->column, chosen->row))
            chosen = &corner;
    }
    return *chosen;
}

/// The kind and surface of the water that has a shore, if it covers `ground`.
std::optional<std::pair<relief::Water, float>> covering_water(const Waters& waters, const Corners& corners,
                                                              float ground) {
    const Corner* nearest = nullptr;
    float weight = 0;
    float sum = 0;
    for (const Corner& corner : corners) {
        if (corner.weight == 0 || waters.thread(corner.column, corner.row) > 0 ||
            waters.kind(corner.column, corner.row) == relief::dry)
            continue;
        if (!nearest || corner.weight > nearest->weight) nearest = &corner;
        weight += corner.weight;
        sum += corner.weight * waters.surface(corner.column, corner.row);
    }
    if (!nearest) return std::nullopt;
    const Wetness wet = at_node(waters, nearest->column, nearest->row);
    const float level = relief::is_standing(wet.kind) ? wet.surface : sum / weight;
    if (ground > level + (weight > 0.999F ? overshoot : 0)) return std::nullopt;
    return std::pair(wet.kind, std::max(level, ground));
}

Wetness between_nodes(const Waters& waters, const Corners& corners, float ground) {
    const Corner& source = main_corner(waters, corners);
    const Wetness node = at_node(waters, source.column, source.row);
    float firmness = 0;
    float thread = 0;
    for (const Corner& corner : corners) {
        firmness += corner.weight * waters.firmness(corner.column, corner.row);
        thread += corner.weight * waters.thread(corner.column, corner.row);
    }
    if (const auto water = covering_water(waters, corners, ground))
        return {water->first, water->second, node.area, firmness, 0};

    const bool on_middle_line =
        node.kind == relief::river && (node.thread > 0 || (node.area > 0 && source.owned));
    if (!on_middle_line) return {relief::dry, no_water, node.area, firmness, thread};
    const float depth = node.surface - waters.ground(source.column, source.row);
    return {relief::river, ground + depth, node.area, firmness, node.thread > 0 ? node.thread : 1};
}

/// Landmarks are dry, and so is whatever their margins lift out of the water.
void drain_landmarks(const WindowSampler& sampler, const Block& block, WetGround& wet) {
    const auto drain = [&](int column, int row, const Landmarks::Sample& sample) {
        float& ground = wet.heights(column, row);
        Wetness& water = wet.water(column, row);
        // A river sinks with the ground, where a lake would only deepen.
        if (water.kind == relief::river) water.surface -= std::max(ground - sample.height, 0.0F);
        ground = sample.height;
        water.firmness *= 1 - sample.hold;
        if (sample.hold == 1 || (sample.hold > 0 && !(ground <= water.surface)))
            water = {relief::dry, no_water, water.area, water.firmness, 0};
    };
    sampler.landmarks().for_each_sample(wet.heights.view(), sampler.places_in(block), drain);
}

WetGround on_nodes(const WindowSampler& sampler, const Block& block) {
    Waters waters = sampler.ground().waters(sampler.level(), sampler.nodes_of(block), sampler.reuse());
    Grid<Wetness> water(block.width, block.height);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column)
            water(column, row) = at_node(waters, column, row);
    }
    return {std::move(waters.ground), std::move(water)};
}

WetGround off_nodes(const WindowSampler& sampler, const Block& block) {
    const int level = sampler.ground().water_level(sampler.level());
    const auto [columns, rows] = sampler.axes(level);
    const Region region = nodes_around(columns, rows, block);
    const Waters waters =
        sampler.ground().waters(level, region, level == sampler.level() ? sampler.reuse() : Reuse::likely);

    WetGround wet = {{block.width, block.height}, {block.width, block.height}};
    sampler.resample(block.column, block.row, wet.heights.view(),
                     [&](const Region& nodes, GridView<float> out) {
                         level == sampler.level() && nodes == region
                             ? copy(waters.ground.view(), out)
                             : sampler.ground().heights(sampler.level(), nodes, out, Reuse::likely);
                     });
    const auto reach = static_cast<float>(columns.nodes_per_sample() / 2);
    std::vector<Place> across(block.width);
    for (int column = 0; column < block.width; ++column) across[column] = columns[block.column + column];
    for (int row = 0; row < block.height; ++row) {
        const Place place = rows[block.row + row];
        const auto z = static_cast<int>(place.node - region.z);
        for (int column = 0; column < block.width; ++column) {
            const auto x = static_cast<int>(across[column].node - region.x);
            const float east = across[column].share;
            const auto corner = [&](int right, int down) {
                const float off_x = std::abs(static_cast<float>(right) - east);
                const float off_z = std::abs(static_cast<float>(down) - place.share);
                return Corner{x + right, z + down, (1 - off_x) * (1 - off_z),
                              std::max(off_x, off_z) <= reach};
            };
            wet.water(column, row) = between_nodes(
                waters, {corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)}, wet.heights(column, row));
        }
    }
    return wet;
}

}  // namespace

WetGround read_wet_ground(const WindowSampler& sampler, const Block& block) {
    const bool direct =
        sampler.on_nodes() && sampler.ground().water_level(sampler.level()) == sampler.level();
    WetGround wet = direct ? on_nodes(sampler, block) : off_nodes(sampler, block);
    drain_landmarks(sampler, block, wet);
    return wet;
}

}  // namespace tafoni::terrain
