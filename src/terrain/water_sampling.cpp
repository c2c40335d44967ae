#include "terrain/water_sampling.h"

#include "relief/water_interpolator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tafoni::terrain {
namespace {

using relief::no_water;

WaterSample water_at_node(const WaterGrids& grids, int column, int row) {
    const auto kind = static_cast<relief::Water>(grids.kind(column, row));
    return {kind,
            kind == relief::dry ? no_water : grids.surface(column, row),
            grids.area(column, row),
            grids.firmness(column, row),
            grids.narrow_width(column, row),
            grids.soil(column, row),
            grids.sediment(column, row)};
}

/// A corner of the cell of nodes that holds a sample.
struct CellCorner {
    int column;
    int row;
    float weight;  ///< Bilinear.
    /// True if this sample is the nearest one to the node. The sample then *claims* the node, and must show
    /// any river through it, or rivers would break up when samples are sparser than nodes.
    bool is_claimed;
};

using CellCorners = std::array<CellCorner, 4>;

/// The corner whose drainage area the sample reports: the nearest, unless a claimed corner has a larger one.
const CellCorner& dominant_corner(const WaterGrids& grids, const CellCorners& corners) {
    const CellCorner* chosen = &*std::ranges::max_element(corners, {}, &CellCorner::weight);
    for (const CellCorner& corner : corners) {
        if (corner.is_claimed &&
            grids.area(corner.column, corner.row) > grids.area(chosen->column, chosen->row))
            chosen = &corner;
    }
    return *chosen;
}

/// The water at a sample inside a cell, where the ground's height is `ground`.
WaterSample water_between_nodes(const WaterGrids& grids, const CellCorners& corners, float ground) {
    const CellCorner& dominant = dominant_corner(grids, corners);
    const auto interpolated = [&](const Grid<float>& grid) {
        float sum = 0;
        for (const CellCorner& corner : corners) sum += corner.weight * grid(corner.column, corner.row);
        return sum;
    };
    WaterSample sample = {relief::dry,
                          no_water,
                          grids.area(dominant.column, dominant.row),
                          interpolated(grids.firmness),
                          interpolated(grids.narrow_width),
                          interpolated(grids.soil),
                          interpolated(grids.sediment)};
    const auto kind_at = [&](const CellCorner& corner) {
        return static_cast<relief::Water>(grids.kind(corner.column, corner.row));
    };
    if (std::ranges::all_of(corners,
                            [&](const CellCorner& corner) { return kind_at(corner) == relief::dry; }))
        return sample;

    relief::WaterInterpolator shore;
    for (const CellCorner& corner : corners) {
        // A river narrower than a cell has no shore.
        if (grids.narrow_width(corner.column, corner.row) == 0)
            shore.add_corner(kind_at(corner), grids.surface(corner.column, corner.row), corner.weight);
    }
    const auto wet = [&](relief::Water kind, float surface, float narrow_width) {
        sample.kind = kind;
        sample.surface = surface;
        sample.narrow_river_width = narrow_width;
        return sample;
    };
    if (const auto water = shore.water_over(ground)) return wet(water->kind, water->surface, 0);

    // No sea, lake or wide river covers the sample. It is still a river if its dominant corner is a narrow
    // river, or is a claimed node of a wide one.
    const WaterSample dominant_water = water_at_node(grids, dominant.column, dominant.row);
    const bool on_centreline =
        dominant_water.kind == relief::river &&
        (dominant_water.narrow_river_width > 0 || (dominant_water.area > 0 && dominant.is_claimed));
    if (!on_centreline) return sample;
    const float depth = dominant_water.surface - grids.ground(dominant.column, dominant.row);
    return wet(relief::river, ground + depth,
               dominant_water.narrow_river_width > 0 ? dominant_water.narrow_river_width : 1);
}

/// The fast path, for samples that coincide with nodes.
GroundAndWater read_on_nodes(const WindowSampler& sampler, const Block& block) {
    WaterGrids grids = sampler.source().read_water(sampler.level(), sampler.nodes_of(block), sampler.reuse());
    Grid<WaterSample> water(block.width, block.height);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column)
            water(column, row) = water_at_node(grids, column, row);
    }
    return {std::move(grids.ground), std::move(water)};
}

/// The general path. The water may come from a coarser level than the ground, since the finest levels have
/// none.
GroundAndWater read_between_nodes(const WindowSampler& sampler, const Block& block) {
    const int level = sampler.source().drained_level(sampler.level());
    const auto [columns, rows] = sampler.axes(level);
    const Region region = nodes_around(columns, rows, block);
    const WaterGrids grids = sampler.source().read_water(
        level, region, level == sampler.level() ? sampler.reuse() : Reuse::likely);

    GroundAndWater sampled = {{block.width, block.height}, {block.width, block.height}};
    sampler.resample(block.column, block.row, sampled.heights.view(),
                     [&](const Region& nodes, GridView<float> out) {
                         // Reuse the ground that came with the water, if it has the right nodes.
                         level == sampler.level() && nodes == region
                             ? copy(grids.ground.view(), out)
                             : sampler.source().heights(sampler.level(), nodes, out, Reuse::likely);
                     });
    // A sample claims the nodes within half the distance between samples. The radius is in cells.
    const auto claim_radius = static_cast<float>(columns.nodes_per_sample() / 2);
    std::vector<AxisPosition> column_positions(block.width);
    for (int column = 0; column < block.width; ++column)
        column_positions[column] = columns[block.column + column];
    for (int row = 0; row < block.height; ++row) {
        const AxisPosition row_position = rows[block.row + row];
        const auto z = static_cast<int>(row_position.node - region.z);
        for (int column = 0; column < block.width; ++column) {
            const auto x = static_cast<int>(column_positions[column].node - region.x);
            const float east = column_positions[column].fraction;
            const auto corner = [&](int right, int down) {
                const float off_x = std::abs(static_cast<float>(right) - east);
                const float off_z = std::abs(static_cast<float>(down) - row_position.fraction);
                return CellCorner{x + right, z + down, (1 - off_x) * (1 - off_z),
                                  std::max(off_x, off_z) <= claim_radius};
            };
            sampled.water(column, row) =
                water_between_nodes(grids, {corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)},
                                    sampled.heights(column, row));
        }
    }
    return sampled;
}

}  // namespace

GroundAndWater read_ground_and_water(const WindowSampler& sampler, const Block& block) {
    const bool is_on_water_nodes =
        sampler.on_nodes() && sampler.source().drained_level(sampler.level()) == sampler.level();
    GroundAndWater sampled =
        is_on_water_nodes ? read_on_nodes(sampler, block) : read_between_nodes(sampler, block);
    sampler.landmarks().shape(sampled.heights.view(), sampled.water.view(), sampler.positions_in(block),
                              sampler.spacing());
    return sampled;
}

}  // namespace tafoni::terrain
