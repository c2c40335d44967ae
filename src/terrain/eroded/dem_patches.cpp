#include "terrain/eroded/dem_patches.h"

#include "core/math.h"
#include "core/progress.h"
#include "relief/large_fields.h"
#include "relief/priority_flood.h"
#include "terrain/displaced_source.h"
#include "terrain/eroded/dem_lakes.h"
#include "terrain/eroded/dem_roughness.h"
#include "terrain/eroded/dem_upsampling.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace tafoni::terrain {
namespace {

using relief::CachedLand;
using relief::LandGrid;
using relief::NodeField;

/// A DEM with more nodes than this is drained at its own level. A smaller one is upsampled first, so that
/// breaches can pass between its nodes, which takes seven times the memory.
constexpr std::size_t max_upsampled_dem_nodes = 2'500'000;
/// The cells between the DEM and a patch's rim (its fixed outer nodes), in which rivers can be routed round
/// the DEM.
constexpr int patch_margin_cells = 24;
/// `match_roughness` applies only to patches less than this many levels coarser than the base patch.
constexpr int roughness_matched_levels = 5;
/// However smooth the DEM, `match_roughness` leaves at least this multiplier on the detail around it.
constexpr float min_matched_firmness = 0.45F;
/// In a patch with more nodes than this, procedural land is generated only around the DEM, not under it.
constexpr int max_whole_patch_nodes = 256 * 256;
/// The peak memory of `build` for each DEM node, without and with upsampling.
constexpr double build_bytes_per_node = 68;
constexpr double build_bytes_per_upsampled_node = 465;
/// What the heap keeps of the memory that generated the land around a large DEM.
constexpr double surrounding_land_bytes = 28 << 20;
/// The fraction of the time spent on the patches. The rest goes on the output patches.
constexpr double patch_progress_fraction = 0.86;
/// The DEM is upsampled in bands of at least this many rows, or most work would go on the bands' overlap.
constexpr int min_upsampled_rows = 128;
/// A gorge may hide between the DEM's nodes, so the ground there may be breached to a depth of
///   min(breach_depth_per_cell * DEM cell size + breach_depth_per_relief * local height range,
///       max_breach_depth)
/// in metres. Deeper depressions become lakes.
constexpr double breach_depth_per_relief = 0.4;
constexpr double breach_depth_per_cell = 0.08;
constexpr double max_breach_depth = 80;

/// An outlet lies below the DEM's border by up to this many times the level's minimum drop from node to node,
/// so that rivers leaving the DEM can still fall.
constexpr float max_outlet_depth_in_drops = 10;

/// The height range of the DEM's nodes within `radius` of (x, z), which may lie outside the DEM.
Range dem_range_near(const Grid<float>& dem, std::int64_t x, std::int64_t z, std::int64_t radius) {
    const auto column = [&](std::int64_t i) {
        return static_cast<int>(std::clamp<std::int64_t>(i, 0, dem.width() - 1));
    };
    const auto row = [&](std::int64_t i) {
        return static_cast<int>(std::clamp<std::int64_t>(i, 0, dem.height() - 1));
    };
    float low = dem(column(x), row(z));
    float high = low;
    for (int j = row(z - radius); j <= row(z + radius); ++j) {
        for (int i = column(x - radius); i <= column(x + radius); ++i) {
            low = std::min(low, dem(i, j));
            high = std::max(high, dem(i, j));
        }
    }
    return {low, high};
}

/// How deep a gorge may be cut where the DEM's nodes lie `dem_cell` apart, and span the heights `nearby`.
float breach_depth(double dem_cell, const Range& nearby) {
    return static_cast<float>(
        std::min(breach_depth_per_cell * dem_cell + breach_depth_per_relief * (nearby.high - nearby.low),
                 max_breach_depth));
}

/// A plan that keeps every height, and lets any node be breached.
relief::HeightEdit unchanged_heights_plan(const LandGrid& land, float sea_level, const Context& context) {
    return {cloned(land.surface, context), relief::filled(land.region, relief::no_floor, context), sea_level};
}

/// One level's part of the progress of a stage that runs from level 0 to `last`. Each level has four times
/// the nodes of the one before.
Context level_progress(const Context& context, int level, int last) {
    const double end = std::ldexp(1.0, 2 * (level - last));
    return progress_range(context, level > 0 ? end / 4 : 0, end);
}

/// Splits the regions into jobs small enough for a thread to generate quickly and in little memory.
std::vector<Region> split_into_jobs(const std::vector<Region>& sides) {
    constexpr int max_side = 256;
    std::vector<Region> jobs;
    for (const Region& side : sides) {
        for (std::int64_t z = side.z; z <= side.last_z(); z += max_side) {
            for (std::int64_t x = side.x; x <= side.last_x(); x += max_side)
                jobs.push_back(overlap(side, {x, z, max_side, max_side}));
        }
    }
    return jobs;
}

/// Raises the depressions within `extent`, the DEM's nodes, to their spill height. A procedural river then
/// enters the DEM only where it is high enough to cross it at every finer level too. Other rivers are routed
/// round the DEM at this coarse level, where there is room to do so.
void fill_depressions(const relief::LevelParams& level, const Region& extent, relief::HeightEdit& plan,
                      LandGrid& land, const Context& context) {
    LandGrid flooded = cloned(land, context);
    settle_water(level, {cloned(plan.heights, context), cloned(plan.floors, context), plan.sea_level},
                 flooded, context);
    parallel_for_nodes(context, extent, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (flooded.water[node] == relief::lake)
            replace_node(land, plan, node, flooded.surface[node], flooded.surface[node]);
    });
}

}  // namespace

DemPatches::DemPatches(const TerrainParams& params, const LatticeLevels& lattice, const PlaneErosion& erosion)
    : fractal_params_(params),
      lattice_(lattice),
      erosion_(erosion),
      dem_blender_(*erosion.dem_blender()),
      dem_(params.elevation.value->heights),
      base_level_(dem_blender_.dem_level() + (dem_.size() <= max_upsampled_dem_nodes ? 1 : 0)),
      floods_sinks_(params.flood_sinks),
      cuts_dem_nodes_(base_level_ == dem_blender_.dem_level() && !floods_sinks_) {
    fractal_params_.method = TerrainMethod::fractal;
}

double DemPatches::bytes_for(std::size_t dem_nodes) {
    const auto nodes = static_cast<double>(dem_nodes);
    return dem_nodes <= max_upsampled_dem_nodes ? nodes * build_bytes_per_upsampled_node
                                                : nodes * build_bytes_per_node + surrounding_land_bytes;
}

std::size_t DemPatches::bytes() const {
    std::size_t sum = dammed_water_ ? dammed_water_->surface.size() * (sizeof(float) + 2) : 0;
    for (const CachedLand& land : patches_) sum += land.bytes();
    for (const CachedLand& land : output_patches_) sum += land.bytes();
    return sum;
}

void DemPatches::build(const LandGenerator& procedural_land, const Context& context) {
    report_progress(context, relief::draining_stage, 0);
    roughness_ = dem_roughness(dem_, context);
    mean_roughness_ =
        static_cast<float>(sequential_sum(roughness_, context) / static_cast<double>(roughness_.size()));
    if (base_level_ == dem_blender_.dem_level()) roughness_ = {};

    const Context patch_progress = progress_range(context, 0, patch_progress_fraction);
    patches_.reserve(base_level_ + 1);
    for (int level = 0; level <= base_level_; ++level)
        build_patch(level, procedural_land, level_progress(patch_progress, level, base_level_));
    roughness_ = {};

    // The output patches are not built lazily, since that could not be cancelled: tiles and points are read
    // without a context.
    const Context output_progress = progress_range(context, patch_progress_fraction, 1);
    for (int level = 0; level < base_level_; ++level)
        output_patches_.push_back(
            build_output_patch(level, level_progress(output_progress, level, base_level_ - 1)));
    // Last, so that it does not add to the peak of memory.
    if (cuts_dem_nodes_) {
        dammed_water_ = dam_gorges(patches_.back(), dem_, context);
        unpin_rivers(patches_.back(), context);
    }
    report_progress(context, relief::draining_stage, 1);
}

void DemPatches::build_patch(int level, const LandGenerator& procedural_land, const Context& context) {
    assert(level == std::ssize(patches_));
    const bool is_base = level == base_level_;
    const double planning_fraction = is_base ? 0.1 : 0.45;
    const Context planning = progress_range(context, 0, planning_fraction);
    LandGrid land = initial_land(level, procedural_land, context);
    if (is_base) pin_dem_nodes(level, land, context);
    relief::HeightEdit plan = level > dem_blender_.dem_level() ? plan_upsampled_heights(land, planning)
                                                               : plan_blended_heights(level, land, planning);
    if (is_base && cuts_dem_nodes_) allow_breaching(plan, land, planning);
    relief::redrain(erosion_.styles().drained[level].level, std::move(plan), land,
                    progress_range(context, planning_fraction, 1));
    if (!is_base && level + roughness_matched_levels > base_level_) match_roughness(level, land, context);
    patches_.push_back(to_cached(std::move(land), context));
}

const CachedLand* DemPatches::patch(int level) const {
    return level < std::ssize(patches_) ? &patches_[level] : nullptr;
}

void DemPatches::read_output_patch(int level, const Region& region,
                                   const std::function<void(const relief::LandView&)>& reader) const {
    assert(patch(level) && overlap(patch(level)->region, region).size() > 0);
    const CachedLand& land = level < base_level_ ? output_patches_[level] : patches_[level];
    if (level < base_level_ || !dammed_water_) return reader(view_of(land, region));
    const auto dammed = [&](const Region& nodes) {
        relief::LandView part = view_of(land, nodes);
        part.surface = part_of(dammed_water_->surface.view(), land.region, part.region);
        part.water = part_of(dammed_water_->water.view(), land.region, part.region);
        part.role = part_of(dammed_water_->role.view(), land.region, part.region);
        return part;
    };
    const Region in_dem = overlap(region, region_of(dem_));
    if (in_dem != region) reader(dammed(region));
    if (in_dem.size() == 0) return;
    relief::LandView exact = dammed(in_dem);
    exact.ground = part_of(dem_.view(), region_of(dem_), in_dem);
    reader(exact);
}

LandGrid DemPatches::initial_land(int level, const LandGenerator& procedural_land,
                                  const Context& context) const {
    const Region extent = dem_blender_.extent(level);
    const int border = patch_margin_cells + relief::rim_width;
    LandGrid land(extent.grown(border));
    // Fill with placeholders, for the nodes that are not generated below.
    for_each_band(context, land.region, [&](const Region& rows) {
        for (NodeField<float>* field :
             {&land.ground, &land.surface, &land.area, &land.runoff, &land.firmness})
            std::fill_n(field->view(rows).data, rows.size(), 1.0F);
    });
    // Everything within the DEM is about to be replaced, so a large patch needs only the four sides around
    // it.
    const Region& whole = land.region;
    const std::vector<Region> sides = {{whole.x, whole.z, whole.width, border},
                                       {whole.x, extent.height, whole.width, border},
                                       {whole.x, 0, border, extent.height},
                                       {extent.width, 0, border, extent.height}};
    const std::vector<Region> parts =
        whole.size() <= max_whole_patch_nodes ? std::vector{whole} : split_into_jobs(sides);
    parallel_for(context, parts.size(), [&](std::size_t i) {
        relief::copy_into(view_of(procedural_land(level, parts[i]), parts[i]), land);
    });
    return land;
}

void DemPatches::pin_dem_nodes(int level, LandGrid& land, const Context& context) const {
    assert(level >= dem_blender_.dem_level());
    const int shift = level - dem_blender_.dem_level();
    parallel_for_nodes(context, region_of(dem_), [&](std::int64_t x, std::int64_t z) {
        land.role[land.region.index(x << shift, z << shift)] |= relief::pinned;
    });
}

void DemPatches::unpin_rivers(CachedLand& base, const Context& context) const {
    const float min_area = erosion_.styles().drained[base_level_].level.rivers.min_area;
    parallel_for_nodes(context, region_of(dem_), [&](std::int64_t x, std::int64_t z) {
        const int node = base.region.index(x, z);
        if (base.area.data()[node] >= min_area && !relief::is_standing(base.water.data()[node]))
            base.role.data()[node] &= ~relief::pinned;
    });
}

void DemPatches::match_roughness(int level, LandGrid& land, const Context& context) const {
    const double cell = lattice_.spacing(level);
    parallel_for_nodes(context, land.region, [&](std::int64_t x, std::int64_t z) {
        const double cells = dem_blender_.distance(glm::dvec2(x, z) * cell) / cell;
        float& firmness = land.firmness[land.region.index(x, z)];
        firmness = math::mix(std::min(firmness, std::max(mean_roughness_, min_matched_firmness)), firmness,
                             static_cast<float>(math::smoothstep<double>(0, patch_margin_cells, cells)));
    });
}

relief::HeightEdit DemPatches::plan_blended_heights(int level, LandGrid& land, const Context& context) const {
    relief::HeightEdit plan = unchanged_heights_plan(land, erosion_.styles().sea_level, context);
    const Region extent = dem_blender_.extent(level);
    for_each_band(context, land.region.grown(-relief::rim_width), [&](const Region& band) {
        NodeField<float> blended(band);
        if (erosion_.is_open_sea(level)) {
            DisplacedHeightSource(fractal_params_, lattice_)
                .heights(level, band, blended.view(), Reuse::unlikely);
        } else {
            copy(land.ground.view(band), blended.view());
            dem_blender_.blend_all_nodes(level, band, blended.view());
        }
        // Nodes within the DEM may not be breached, whereas blended nodes outside it may.
        for_each_node(band, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            const float height = blended[band.index(x, z)];
            if (extent.contains(x, z)) {
                replace_node(land, plan, node, height, height);
            } else if (height != land.ground[node]) {
                replace_node(land, plan, node, height, relief::no_floor);
            }
        });
    });
    lower_outlets(level, plan, land, context);
    if (level < base_level_)
        fill_depressions(erosion_.styles().drained[level].level, extent, plan, land, context);
    return plan;
}

/// Makes sure that the DEM's valleys can drain into the land around it. A valley may cross the border between
/// this coarse level's nodes, and lower than any of them. So each local minimum along the border lowers the
/// node just outside it.
void DemPatches::lower_outlets(int level, relief::HeightEdit& plan, LandGrid& land,
                               const Context& context) const {
    const int shift = dem_blender_.dem_level() - level;
    const std::int64_t radius = std::max<std::int64_t>((std::int64_t{1} << shift) / 2, 1);
    const auto lowest_near = [&](std::int64_t x, std::int64_t z) {
        throw_if_stopped(context);
        return static_cast<float>(dem_range_near(dem_, x << shift, z << shift, radius).low);
    };
    // Makes (x, z) an outlet if it is a local minimum along the border, which runs along (along_x, along_z).
    const auto try_outlet = [&](std::int64_t x, std::int64_t z, int along_x, int along_z) {
        const float lowest = lowest_near(x, z);
        if (lowest > lowest_near(x - along_x, z - along_z) || lowest > lowest_near(x + along_x, z + along_z))
            return;
        // Along a flat border, an outlet at every eighth node is enough.
        if (lowest == lowest_near(x - along_x, z - along_z) && (x + z) % 8 != 0) return;
        const int node = land.region.index(x, z);
        const float outlet =
            lowest - std::clamp((lowest - plan.sea_level) / 4, 0.0F,
                                max_outlet_depth_in_drops * erosion_.styles().drained[level].level.min_drop);
        if (outlet < plan.heights[node]) replace_node(land, plan, node, outlet, relief::no_floor);
    };
    const Region extent = dem_blender_.extent(level);
    for (int x = 0; x <= extent.width; ++x) {
        for (const int z : {-1, extent.height}) try_outlet(x, z, 1, 0);
    }
    for (int z = 0; z <= extent.height; ++z) {
        for (const int x : {-1, extent.width}) try_outlet(x, z, 0, 1);
    }
}

relief::HeightEdit DemPatches::plan_upsampled_heights(LandGrid& land, const Context& context) const {
    assert(base_level_ == dem_blender_.dem_level() + 1 && std::ssize(patches_) == base_level_);
    const relief::LevelStyle& style = erosion_.styles().drained[base_level_];
    const float sea_level = erosion_.styles().sea_level;
    relief::HeightEdit plan = unchanged_heights_plan(land, sea_level, context);
    const auto copy_node = [&](const LandGrid& refined, std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        const int source = refined.region.index(x, z);
        const Range nearby = dem_range_near(dem_, x >> 1, z >> 1, 1);
        const float height =
            nearby.high <= sea_level ? std::min(refined.ground[source], sea_level) : refined.ground[source];
        // The DEM's own nodes, at even coordinates, are never breached.
        const float depth = ((x | z) & 1) == 0 ? 0 : breach_depth(2 * style.spacing, nearby);
        replace_node(land, plan, node, height, height - depth);
        land.firmness[node] = refined.firmness[source];
        land.runoff[node] = refined.runoff[source];
        land.soil[node] = refined.soil[source];
        land.sediment[node] = refined.sediment[source];
    };
    const std::vector<Region> bands = bands_of(dem_blender_.extent(base_level_), min_upsampled_rows);
    parallel_for(context, bands.size(), [&](std::size_t i) {
        const LandGrid refined = upsample_dem(style, sea_level, dem_, roughness_, patches_.back(), bands[i]);
        for_each_node(bands[i], [&](std::int64_t x, std::int64_t z) { copy_node(refined, x, z); });
    });
    preserve_dem_lakes(dem_, 1, plan, land, context);
    return plan;
}

void DemPatches::allow_breaching(relief::HeightEdit& plan, LandGrid& land, const Context& context) const {
    const double cell = lattice_.spacing(base_level_);
    parallel_for_nodes(context, region_of(dem_), [&](std::int64_t x, std::int64_t z) {
        plan.floors[land.region.index(x, z)] -= breach_depth(cell, dem_range_near(dem_, x, z, 1));
    });
    preserve_dem_lakes(dem_, 0, plan, land, context);
}

CachedLand DemPatches::build_output_patch(int level, const Context& context) const {
    assert(level < base_level_ && std::ssize(patches_) == base_level_ + 1);
    LandGrid land = cloned(patches_[level], context);
    relief::HeightEdit plan = unchanged_heights_plan(land, erosion_.styles().sea_level, context);
    plan.depression_water = relief::pond;
    const CachedLand& base = patches_.back();
    const int shift = base_level_ - level;
    const Region extent = dem_blender_.extent(level);
    parallel_for_nodes(context, extent, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        const int fine = base.region.index(x << shift, z << shift);
        const float ground = cuts_dem_nodes_
                                 ? dem_(static_cast<int>(x << shift), static_cast<int>(z << shift))
                                 : base.ground.data()[fine];
        replace_node(land, plan, node, ground, ground);
        land.role[node] = relief::pinned;
        // Copy only lake nodes that have some depth. Draining would keep a lake node of zero depth even where
        // it no longer matches the water beside it.
        if (base.water.data()[fine] != relief::lake || base.surface.data()[fine] <= ground) return;
        land.water[node] = relief::lake;
        land.surface[node] = base.surface.data()[fine];
    });
    relief::redrain(erosion_.styles().drained[level].level, std::move(plan), land, context);
    if (!floods_sinks_) restore_lake_levels(base, shift, extent, land, context);
    return to_cached(std::move(land), context);
}

}  // namespace tafoni::terrain
