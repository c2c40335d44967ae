#include "terrain/eroded/eroded_source.h"

#include "asset/padded_grid.h"
#include "core/math.h"
#include "relief/crags.h"
#include "relief/lakes.h"
#include "relief/magnify.h"
#include "relief/mantle.h"
#include "relief/meanders.h"
#include "relief/narrow_rivers.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tafoni::terrain {
namespace {

using relief::LandView;

/// A *block* is the square of nodes that one thread computes at once. It also needs an *apron* of surrounding
/// nodes, whose results are thrown away. Larger blocks waste less on aprons, but overflow the CPU's cache.
constexpr Range block_side_limits = {64, 448};
/// The bytes that a thread needs for each node of a block and its apron, including the ancestor levels.
constexpr double working_bytes_per_node = 240;
constexpr int block_apron = 100;  ///< The nodes that the apron adds to a block's side.

/// The largest window (the grid that a user requests) whose land is cached. Caching a larger one would slow
/// its first output layer by a third, and many such windows are read only once.
constexpr double max_cached_window_nodes = 5e6;

/// `sand` is from 0 to 1 at each node of `grids`, whose ground has been buried.
void mark_sand(const relief::NodeField<float>& sand, WaterGrids& grids) {
    for (int node = 0; node < sand.size(); ++node) {
        const float ground = grids.ground.data()[node];
        const bool is_under_water =
            grids.kind.data()[node] != relief::dry && ground <= grids.surface.data()[node];
        if (sand[node] == 0 || is_under_water) continue;
        grids.kind.data()[node] = relief::dry;
        grids.narrow_width.data()[node] = 0;
        grids.surface.data()[node] = ground;
        grids.soil.data()[node] = math::mix(grids.soil.data()[node], relief::sediment_depth, sand[node]);
        grids.sediment.data()[node] = math::mix(grids.sediment.data()[node], 1.0F, sand[node]);
    }
}

/// A pond is only the nodes missing a gorge, so its water is not really there.
void dry_ponds(GridView<const float> ground, GridView<std::uint8_t> kind, GridView<float> surface) {
    for (int row = 0; row < kind.height; ++row) {
        for (int column = 0; column < kind.width; ++column) {
            if (kind(column, row) != relief::pond) continue;
            kind(column, row) = relief::dry;
            surface(column, row) = ground(column, row);
        }
    }
}

}  // namespace

ErodedHeightSource::ErodedHeightSource(const TerrainParams& params, const LatticeLevels& lattice,
                                       std::size_t cache_bytes, const Context& context)
    : cache_(before_plateau_lift(params), lattice, cache_bytes, context),
      dunes_(params, lattice, cache_.styles().drained),
      cache_bytes_(cache_bytes),
      floods_sinks_(params.flood_sinks) {}

int ErodedHeightSource::drained_level(int level) const {
    return std::min(level, static_cast<int>(cache_.styles().drained.size()) - 1);
}

Extent<int> ErodedHeightSource::preferred_block_size(const Context& context) const {
    // The threads share a quarter of the budget. The rest is for the cache and the result.
    const double bytes = static_cast<double>(context.memory_budget) / 4 / context.executor->concurrency();
    return {static_cast<int>(std::clamp(std::sqrt(bytes / working_bytes_per_node) - block_apron,
                                        block_side_limits.low, block_side_limits.high))};
}

int ErodedHeightSource::block_alignment() const {
    // A plot that two blocks share is computed whole by both.
    return std::max(relief::lake_plot_size, relief::meander_plot_size);
}

void ErodedHeightSource::prepare(int level, const Region& region, const Context& context) const {
    if (level > drained_level(level)) return prepare(level - 1, relief::parent_region(region), context);
    // A region that spans several blocks has its coarser levels cached first, since the blocks share them.
    const int side = preferred_block_size(context).width;
    if (std::max(region.width, region.height) > side) cache_.prepare_parents(level, region, side, context);
}

Reuse ErodedHeightSource::reuse(double nodes) const {
    // The factor of 2 leaves room for the ancestor levels.
    return nodes <= max_cached_window_nodes &&
                   2 * nodes * LandView::node_bytes < static_cast<double>(cache_bytes_)
               ? Reuse::likely
               : Reuse::unlikely;
}

void ErodedHeightSource::heights(int level, const Region& region, GridView<float> out, Reuse reuse) const {
    bare_heights(level, region, out, reuse);
    if (dunes_.lie_on(level)) bury(level, region, out);
}

relief::NodeField<float> ErodedHeightSource::bury(int level, const Region& region,
                                                  GridView<float> heights) const {
    const auto read_bed = [this](const Region& nodes) {
        relief::LandGrid land = read_land(dunes_.base_level(), nodes, Reuse::likely);
        cache_.strata().terrace_output(dunes_.base_level(), land.ground.view());
        return land;
    };
    return dunes_.bury(level, region, read_bed, heights);
}

relief::LandGrid ErodedHeightSource::read_land(int level, const Region& region, Reuse reuse) const {
    relief::LandGrid land(region);
    cache_.read(level, region, reuse, [&](const LandView& part) { relief::copy_into(part, land); });
    return land;
}

void ErodedHeightSource::bare_heights(int level, const Region& region, GridView<float> out,
                                      Reuse reuse) const {
    assert(out.width == region.width && out.height == region.height);
    // A level that has its own water is a drained one, and comes from the cache.
    if (level == drained_level(level)) {
        return cache_.read_heights(level, region, reuse, [&](const LandView& land) {
            copy_ground(level, land, part_of(out, region, land.region));
        });
    }
    const Region parent_nodes = relief::parent_region(region);
    PaddedGrid<float> parent(parent_nodes.width, parent_nodes.height);
    bare_heights(level - 1, parent_nodes, parent.view(), Reuse::likely);
    relief::refine(cache_.styles().fine_detail[level], parent.view(), region, out);

    const relief::GroundStyle& style = cache_.styles().fine_ground[level];
    if (style.crags.relief == 0) return;
    const int drained = drained_level(level);
    const auto read_rock = [&](const Region& nodes) {
        return relief::open_rock(read_land(drained, nodes.grown(1), Reuse::likely),
                                 cache_.styles().drained[drained].level.cell);
    };
    relief::add_fine_crags(
        style, relief::magnified(relief::Interpolation::bilinear, read_rock, level - drained, region), out);
}

void ErodedHeightSource::copy_ground(int level, const LandView& land, GridView<float> out) const {
    copy(land.ground, out);
    cache_.strata().terrace_output(level, out);
    relief::carve_narrow_rivers(cache_.styles().drained[level].level, land, out);
}

WaterGrids ErodedHeightSource::read_water(int level, const Region& region, Reuse reuse) const {
    assert(level == drained_level(level));
    WaterGrids grids(region);
    const relief::LevelParams& level_params = cache_.styles().drained[level].level;
    cache_.read(level, region, reuse, [&](const LandView& land) {
        const auto part = [&](auto& grid) { return part_of(grid.view(), region, land.region); };
        copy_ground(level, land, part(grids.ground));
        copy(land.water, part(grids.kind));
        copy(land.surface, part(grids.surface));
        cache_.strata().terrace_output(level, part(grids.surface));
        copy(land.area, part(grids.area));
        copy(land.firmness, part(grids.firmness));
        for (int row = 0; row < land.region.height; ++row) {
            std::ranges::transform(land.soil.row(row), part(grids.soil).row(row).begin(), relief::soil_depth);
            std::ranges::transform(land.sediment.row(row), part(grids.sediment).row(row).begin(),
                                   relief::sediment_cover);
            std::ranges::fill(part(grids.narrow_width).row(row), 0.0F);
        }
        if (!floods_sinks_) dry_ponds(part(grids.ground), part(grids.kind), part(grids.surface));
        // Rivers run on through the ponds that were dried.
        LandView shown = land;
        shown.water = part(grids.kind);
        for_each_narrow_river(level_params, shown, [&](int column, int row, float half_width) {
            part(grids.kind)(column, row) = relief::river;
            part(grids.narrow_width)(column, row) = 2 * half_width / level_params.cell;
        });
    });
    if (dunes_.lie_on(level)) mark_sand(bury(level, region, grids.ground.view()), grids);
    return grids;
}

std::vector<RiverSegment> ErodedHeightSource::rivers(int level, const Region& region, Reuse reuse) const {
    assert(level == drained_level(level));
    const relief::LevelParams& level_params = cache_.styles().drained[level].level;
    relief::LandGrid land = read_land(level, region.grown(2), reuse);
    cache_.strata().terrace_output(level, land.surface.view());
    cache_.strata().terrace_output(level, land.ground.view());
    const Region dem_nodes = cache_.dem_nodes(level);
    const double cell = cache_.styles().drained[level].spacing;
    // The world position at which the river passes through a node's cell.
    const auto point = [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        // The DEM's nodes may hide the gorge that drains a lake. Its river then starts at their height.
        const int outlet = land.water[node] == relief::lake ? land.receiver_of(node) : node;
        return glm::dvec3((static_cast<double>(x) + land.shift_x[node] / relief::shifts_per_cell) * cell,
                          std::max(land.surface[node], land.surface[outlet]),
                          (static_cast<double>(z) + land.shift_z[node] / relief::shifts_per_cell) * cell);
    };
    const auto clearance = [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        const bool is_dried = land.water[node] == relief::pond && !floods_sinks_;
        return point(x, z).y - (is_dried ? land.ground : land.surface)[node];
    };

    std::vector<RiverSegment> segments;
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (!relief::has_river_step(level_params, land, node)) return;
        const auto [step_x, step_z] = relief::steps[land.receiver[node]];
        const RiverSegment::NodeId next = {.z = z + step_z, .x = x + step_x};
        segments.push_back({.node = {.z = z, .x = x},
                            .next = next,
                            .end_node = next,
                            .from = point(x, z),
                            .to = point(next.x, next.z),
                            .area = land.area[node],
                            .width = 2 * level_params.rivers.half_width(land.area[node]),
                            .clearances = {clearance(x, z), clearance(next.x, next.z)},
                            .has_bed = !dem_nodes.contains(x, z) && land.water[node] != relief::pond});
    });
    return segments;
}

}  // namespace tafoni::terrain
