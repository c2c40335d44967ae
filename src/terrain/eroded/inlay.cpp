#include "terrain/eroded/inlay.h"

#include "core/math.h"
#include "terrain/displaced_ground.h"
#include "terrain/eroded/grid_roughness.h"
#include "terrain/eroded/refined_grid.h"
#include "terrain/eroded/surveyed_lakes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tafoni::terrain {
namespace {

using relief::Field;
using relief::KeptLand;
using relief::Land;

/// Cells between the grid and a patch's rim, in which rivers can be led round the grid.
constexpr int margin_cells = 24;
/// In so many of the last patches, the land beside a smooth grid is made as smooth.
constexpr int matched_levels = 5;
constexpr float least_matched = 0.45F;
/// Of a patch with more nodes than this, the plane makes only the sides.
constexpr int most_whole_nodes = 256 * 256;
/// A grid with more nodes than this is drained at its own level, where nothing can be cut, so that all its
/// hollows become lakes. Any other is drained at the next, which takes four times the memory.
constexpr std::size_t most_refined_nodes = 2'500'000;
/// The most that laying and showing the patches takes, in the two cases.
constexpr double bytes_per_node = 110;
constexpr double bytes_per_refined_node = 440;
/// Between the user's nodes, a gorge may hide that is as deep as these shares of their differences and of
/// their spacing together, up to this many metres. Deeper hollows are lakes.
constexpr double cut_per_relief = 0.4;
constexpr double cut_per_cell = 0.08;
constexpr double deepest_cut = 80;

/// The plane must take the grid's rivers this many least drops lower than they leave it, so that they can
/// still fall.
constexpr float exit_drops = 10;

/// The heights of the grid's nodes within `radius` of one, which may lie outside it.
Range heights_near(const Grid<float>& grid, std::int64_t x, std::int64_t z, std::int64_t radius) {
    const auto column = [&](std::int64_t i) {
        return static_cast<int>(std::clamp<std::int64_t>(i, 0, grid.width() - 1));
    };
    const auto row = [&](std::int64_t i) {
        return static_cast<int>(std::clamp<std::int64_t>(i, 0, grid.height() - 1));
    };
    float low = grid(column(x), row(z));
    float high = low;
    for (int j = row(z - radius); j <= row(z + radius); ++j) {
        for (int i = column(x - radius); i <= column(x + radius); ++i) {
            low = std::min(low, grid(i, j));
            high = std::max(high, grid(i, j));
        }
    }
    return {low, high};
}

relief::Remodelling unchanged(const Land& land, float sea_level) {
    return {land.surface.clone(), {land.region, relief::no_floor}, sea_level};
}

/// Fills the hollows within `extent`. Rivers of the plane then enter the grid only where they are high enough
/// to pass through it at every finer level too, and otherwise go round it while the way round is still broad.
void fill_hollows(const relief::Level& level, const Region& extent, relief::Remodelling& plan, Land& land) {
    Land flooded(land.region);
    relief::copy_into(view_of(land, land.region), flooded);
    relief::redrain(level, {plan.heights.clone(), plan.floors.clone(), plan.sea_level}, flooded);
    for_each_node(extent, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (flooded.water[node] == relief::lake)
            replace(land, plan, node, flooded.surface[node], flooded.surface[node]);
    });
}

}  // namespace

Inlay::Inlay(const TerrainParams& params, const Lattice& lattice, const Plane& plane)
    : fractal_params_(params),
      lattice_(lattice),
      plane_(plane),
      surroundings_(*plane.surroundings()),
      grid_(params.elevation.value->heights),
      roughness_(grid_roughness(grid_)),
      base_level_(surroundings_.grid_level() + (grid_.size() <= most_refined_nodes ? 1 : 0)),
      shown_(base_level_) {
    fractal_params_.method = TerrainMethod::fractal;
}

double Inlay::bytes_for(const Grid<float>& grid) {
    return static_cast<double>(grid.size()) *
           (grid.size() <= most_refined_nodes ? bytes_per_refined_node : bytes_per_node);
}

void Inlay::lay(const PlaneLand& plane_land) {
    patches_.reserve(base_level_ + 1);
    for (int level = 0; level <= base_level_; ++level) {
        Land land = unmended(level, plane_land);
        if (level == base_level_) pin(level, land);
        relief::Remodelling plan =
            level > surroundings_.grid_level() ? refine_grid(land) : bend_to_grid(level, land);
        relief::redrain(plane_.style().drained[level].level, std::move(plan), land);
        if (level < base_level_ && level + matched_levels > base_level_) match_roughness(level, land);
        patches_.emplace_back(view_of(land, land.region));
    }
}

const KeptLand* Inlay::patch(int level) const {
    return level < std::ssize(patches_) ? &patches_[level] : nullptr;
}

const KeptLand* Inlay::shown_patch(int level) const {
    if (level >= base_level_) return patch(level);
    Shown& shown = shown_[level];
    std::call_once(shown.once, [&] { shown.land = std::make_unique<KeptLand>(with_exact_nodes(level)); });
    return shown.land.get();
}

Land Inlay::unmended(int level, const PlaneLand& plane_land) const {
    const Region extent = surroundings_.extent(level);
    const int band = margin_cells + relief::rim_width;
    Land land(extent.grown(band));
    for (Field<float>* field : {&land.ground, &land.surface, &land.area, &land.runoff, &land.firmness}) {
        std::fill(field->begin(), field->end(), 1.0F);
    }
    // All that lies within the grid is about to be replaced.
    const Region& whole = land.region;
    const std::vector<Region> sides = {{whole.x, whole.z, whole.width, band},
                                       {whole.x, extent.height, whole.width, band},
                                       {whole.x, 0, band, extent.height},
                                       {extent.width, 0, band, extent.height}};
    for (const Region& part : whole.size() <= most_whole_nodes ? std::vector{whole} : sides) {
        relief::copy_into(view_of(plane_land(level, part), part), land);
    }
    return land;
}

void Inlay::pin(int level, Land& land) const {
    const int shift = level - surroundings_.grid_level();
    for_each_node({0, 0, grid_.width(), grid_.height()}, [&](std::int64_t x, std::int64_t z) {
        land.role[land.region.index(x << shift, z << shift)] |= relief::pinned;
    });
}

void Inlay::match_roughness(int level, Land& land) const {
    const auto usual = static_cast<float>(std::accumulate(roughness_.begin(), roughness_.end(), 0.0) /
                                          static_cast<double>(roughness_.size()));
    const double cell = lattice_.spacing(level);
    for_each_node(land.region, [&](std::int64_t x, std::int64_t z) {
        const double cells = surroundings_.distance(glm::dvec2(x, z) * cell) / cell;
        float& firmness = land.firmness[land.region.index(x, z)];
        firmness = math::mix(std::min(firmness, std::max(usual, least_matched)), firmness,
                             static_cast<float>(math::smoothstep<double>(0, margin_cells, cells)));
    });
}

relief::Remodelling Inlay::bend_to_grid(int level, Land& land) const {
    relief::Remodelling plan = unchanged(land, plane_.style().sea_level);
    Field<float> bent = land.ground.clone();
    if (plane_.is_open_sea(level)) {
        DisplacedGround(fractal_params_, lattice_).heights(level, land.region, bent.view(), Reuse::unlikely);
    } else {
        surroundings_.pull(level, land.region, bent.view());
    }
    const Region extent = surroundings_.extent(level);
    for_each_node(land.region.grown(-relief::rim_width), [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (extent.contains(x, z)) {
            replace(land, plan, node, bent[node], bent[node]);
        } else if (bent[node] != land.ground[node]) {
            replace(land, plan, node, bent[node], relief::no_floor);
        }
    });
    lower_exits(level, plan, land);
    if (level < base_level_) fill_hollows(plane_.style().drained[level].level, extent, plan, land);
    return plan;
}

/// The grid's valleys may leave it between this level's nodes, and lower than any of them. The low places of
/// its border are carried outside, where the plane must drain them.
void Inlay::lower_exits(int level, relief::Remodelling& plan, Land& land) const {
    const int shift = surroundings_.grid_level() - level;
    const std::int64_t radius = std::max<std::int64_t>((std::int64_t{1} << shift) / 2, 1);
    const auto lowest_near = [&](std::int64_t x, std::int64_t z) {
        return static_cast<float>(heights_near(grid_, x << shift, z << shift, radius).low);
    };
    const auto lower = [&](std::int64_t x, std::int64_t z, int along_x, int along_z) {
        const float lowest = lowest_near(x, z);
        if (lowest > lowest_near(x - along_x, z - along_z) || lowest > lowest_near(x + along_x, z + along_z))
            return;
        // Along a level border, one exit here and there will do.
        if (lowest == lowest_near(x - along_x, z - along_z) && (x + z) % 8 != 0) return;
        const int node = land.region.index(x, z);
        const float exit = lowest - std::clamp((lowest - plan.sea_level) / 4, 0.0F,
                                               exit_drops * plane_.style().drained[level].level.least_drop);
        if (exit < plan.heights[node]) replace(land, plan, node, exit, relief::no_floor);
    };
    const Region extent = surroundings_.extent(level);
    for (int x = 0; x <= extent.width; ++x) {
        for (const int z : {-1, extent.height}) lower(x, z, 1, 0);
    }
    for (int z = 0; z <= extent.height; ++z) {
        for (const int x : {-1, extent.width}) lower(x, z, 0, 1);
    }
}

relief::Remodelling Inlay::refine_grid(Land& land) const {
    const relief::LevelStyle& style = plane_.style().drained[base_level_];
    const float sea_level = plane_.style().sea_level;
    const Land refined = refined_grid(style, sea_level, grid_, roughness_, patches_.back());
    relief::Remodelling plan = unchanged(land, sea_level);
    const double least_cut = cut_per_cell * 2 * style.spacing;
    for_each_node(surroundings_.extent(base_level_), [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        const int source = refined.region.index(x, z);
        const auto [low, high] = heights_near(grid_, x >> 1, z >> 1, 1);
        const float height =
            high <= sea_level ? std::min(refined.ground[source], sea_level) : refined.ground[source];
        const double cut =
            ((x | z) & 1) == 0 ? 0 : std::min(least_cut + cut_per_relief * (high - low), deepest_cut);
        replace(land, plan, node, height, height - static_cast<float>(cut));
        land.firmness[node] = refined.firmness[source];
        land.runoff[node] = refined.runoff[source];
    });
    keep_surveyed_lakes(grid_, plan, land);
    return plan;
}

KeptLand Inlay::with_exact_nodes(int level) const {
    Land land(patches_[level].region);
    relief::copy_into(view_of(patches_[level], land.region), land);
    relief::Remodelling plan = unchanged(land, plane_.style().sea_level);
    plan.hollows = relief::pond;
    const KeptLand& base = patches_.back();
    const auto in_base = [&](std::int64_t x, std::int64_t z) {
        return base.region.index(x << (base_level_ - level), z << (base_level_ - level));
    };
    const Region extent = surroundings_.extent(level);
    for_each_node(extent, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        const int fine = in_base(x, z);
        replace(land, plan, node, base.ground.data()[fine], base.ground.data()[fine]);
        land.role[node] = relief::pinned;
        // A lake with no depth would be kept as it is, whatever the water beside it.
        if (base.water.data()[fine] != relief::lake || base.surface.data()[fine] == base.ground.data()[fine])
            return;
        land.water[node] = relief::lake;
        land.surface[node] = base.surface.data()[fine];
    });
    relief::redrain(plane_.style().drained[level].level, std::move(plan), land);
    return KeptLand(view_of(land, land.region));
}

}  // namespace tafoni::terrain
