#include "terrain/wetting.h"

#include "core/math.h"

#include <array>
#include <limits>
#include <vector>

namespace tafoni::terrain {
namespace {

constexpr float no_water = std::numeric_limits<float>::quiet_NaN();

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
};

Wetness between_nodes(const Waters& waters, const std::array<Corner, 4>& corners, float ground) {
    Wetness wetness = {.surface = no_water, .firmness = 0};
    const Corner* nearest = corners.data();
    const Corner* nearest_wet = nullptr;
    float wet_weight = 0;
    float level = 0;
    for (const Corner& corner : corners) {
        const float thread = waters.thread(corner.column, corner.row);
        wetness.firmness += corner.weight * waters.firmness(corner.column, corner.row);
        wetness.thread += corner.weight * thread;
        if (corner.weight > nearest->weight) nearest = &corner;
        if (corner.weight == 0 || thread > 0 || waters.kind(corner.column, corner.row) == relief::dry)
            continue;
        if (!nearest_wet || corner.weight > nearest_wet->weight) nearest_wet = &corner;
        wet_weight += corner.weight;
        level += corner.weight * waters.surface(corner.column, corner.row);
    }
    const Wetness node = at_node(waters, nearest->column, nearest->row);
    wetness.area = node.area;
    if (nearest_wet) {
        const Wetness wet = at_node(waters, nearest_wet->column, nearest_wet->row);
        level = relief::is_standing(wet.kind) ? wet.surface : level / wet_weight;
        // Where all around is wet, the ground can stand out only by rounding or interpolation.
        if (ground <= level || wet_weight > 0.999F) return {wet.kind, level, node.area, wetness.firmness, 0};
    }
    if (node.thread > 0) {
        wetness.kind = relief::river;
        wetness.surface = ground + (node.surface - waters.ground(nearest->column, nearest->row));
    }
    return wetness;
}

/// Landmarks are dry, and so is whatever their margins lift out of the water.
void drain_landmarks(const WindowSampler& sampler, const Block& block, WetGround& wet) {
    const Landmarks landmarks = sampler.landmarks_within(block);
    if (landmarks.empty()) return;
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const auto [height, hold] = landmarks.apply(sampler.place(block.column + column, block.row + row),
                                                        wet.heights(column, row));
            Wetness& water = wet.water(column, row);
            wet.heights(column, row) = height;
            water.firmness *= 1 - hold;
            if (hold == 1 || (hold > 0 && !(height <= water.surface)))
                water = {relief::dry, no_water, water.area, water.firmness, 0};
        }
    }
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
    std::vector<Place> across(block.width);
    for (int column = 0; column < block.width; ++column) across[column] = columns[block.column + column];
    for (int row = 0; row < block.height; ++row) {
        const auto [north, south] = rows[block.row + row];
        const auto z = static_cast<int>(north - region.z);
        for (int column = 0; column < block.width; ++column) {
            const auto x = static_cast<int>(across[column].node - region.x);
            const float east = across[column].share;
            wet.water(column, row) = between_nodes(waters,
                                                   {{{x, z, (1 - east) * (1 - south)},
                                                     {x + 1, z, east * (1 - south)},
                                                     {x, z + 1, (1 - east) * south},
                                                     {x + 1, z + 1, east * south}}},
                                                   wet.heights(column, row));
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
