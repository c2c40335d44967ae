#include "terrain/eroded/inlay.h"

#include "core/math.h"
#include "core/progress.h"
#include "relief/flood.h"
#include "relief/large_fields.h"
#include "terrain/displaced_ground.h"
#include "terrain/eroded/grid_roughness.h"
#include "terrain/eroded/refined_grid.h"
#include "terrain/eroded/surveyed_lakes.h"

#include <algorithm>
#include <cmath>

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
constexpr double bytes_per_node = 64;
constexpr double bytes_per_refined_node = 440;
/// Of the time. The rest is for the patches that are shown.
constexpr double laying_share = 0.86;
/// The grid is refined in bands of at least so many rows, or they would be mostly apron.
constexpr int least_refined_rows = 128;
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

relief::Remodelling unchanged(const Land& land, float sea_level, const Context& context) {
    return {cloned(land.surface, context), relief::filled(land.region, relief::no_floor, context), sea_level};
}

/// The level's share of a stage that goes from level 0 to `last`, each with four times the nodes of the one
/// before.
Context level_share(const Context& context, int level, int last) {
    const double end = std::ldexp(1.0, 2 * (level - last));
    return progress_share(context, level > 0 ? end / 4 : 0, end);
}

/// Short enough for a thread to make quickly and in little memory.
std::vector<Region> pieces_of(const std::vector<Region>& sides) {
    constexpr int longest = 1024;
    std::vector<Region> pieces;
    for (const Region& side : sides) {
        for (std::int64_t z = side.z; z <= side.last_z(); z += longest) {
            for (std::int64_t x = side.x; x <= side.last_x(); x += longest)
                pieces.push_back(overlap(side, {x, z, longest, longest}));
        }
    }
    return pieces;
}

/// Fills the hollows within `extent`. Rivers of the plane then enter the grid only where they are high enough
/// to pass through it at every finer level too, and otherwise go round it while the way round is still broad.
void fill_hollows(const relief::Level& level, const Region& extent, relief::Remodelling& plan, Land& land,
                  const Context& context) {
    Land flooded = cloned(land, context);
    settle_water(level, {cloned(plan.heights, context), cloned(plan.floors, context), plan.sea_level},
                 flooded, context);
    parallel_for_nodes(context, extent, [&](std::int64_t x, std::int64_t z) {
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
      base_level_(surroundings_.grid_level() + (grid_.size() <= most_refined_nodes ? 1 : 0)) {
    fractal_params_.method = TerrainMethod::fractal;
}

double Inlay::bytes_for(const Grid<float>& grid) {
    return static_cast<double>(grid.size()) *
           (grid.size() <= most_refined_nodes ? bytes_per_refined_node : bytes_per_node);
}

std::size_t Inlay::bytes() const {
    std::size_t sum = 0;
    for (const KeptLand& land : patches_) sum += land.bytes();
    for (const KeptLand& land : shown_) sum += land.bytes();
    return sum;
}

void Inlay::lay(const PlaneLand& plane_land, const Context& context) {
    report_progress(context, relief::draining, 0);
    roughness_ = grid_roughness(grid_, context);
    mean_roughness_ =
        static_cast<float>(sum_of(roughness_, context) / static_cast<double>(roughness_.size()));
    if (base_level_ == surroundings_.grid_level()) roughness_ = {};

    const Context laying = progress_share(context, 0, laying_share);
    patches_.reserve(base_level_ + 1);
    for (int level = 0; level <= base_level_; ++level)
        lay_patch(level, plane_land, level_share(laying, level, base_level_));
    roughness_ = {};

    // Made on first use instead, these could not be stopped: tiles and points are read without a context.
    const Context showing = progress_share(context, laying_share, 1);
    for (int level = 0; level < base_level_; ++level)
        shown_.push_back(with_exact_nodes(level, level_share(showing, level, base_level_ - 1)));
    report_progress(context, relief::draining, 1);
}

void Inlay::lay_patch(int level, const PlaneLand& plane_land, const Context& context) {
    const bool is_base = level == base_level_;
    const double planning_share = is_base ? 0.1 : 0.45;
    const Context planning = progress_share(context, 0, planning_share);
    Land land = unmended(level, plane_land, context);
    if (is_base) pin(level, land, context);
    relief::Remodelling plan = level > surroundings_.grid_level() ? refine_grid(land, planning)
                                                                  : bend_to_grid(level, land, planning);
    relief::redrain(plane_.style().drained[level].level, std::move(plan), land,
                    progress_share(context, planning_share, 1));
    if (!is_base && level + matched_levels > base_level_) match_roughness(level, land, context);
    patches_.push_back(kept(std::move(land), context));
}

const KeptLand* Inlay::patch(int level) const {
    return level < std::ssize(patches_) ? &patches_[level] : nullptr;
}

const KeptLand* Inlay::shown_patch(int level) const {
    return level < base_level_ ? &shown_[level] : patch(level);
}

Land Inlay::unmended(int level, const PlaneLand& plane_land, const Context& context) const {
    const Region extent = surroundings_.extent(level);
    const int band = margin_cells + relief::rim_width;
    Land land(extent.grown(band));
    for_each_band(context, land.region, [&](const Region& rows) {
        for (Field<float>* field : {&land.ground, &land.surface, &land.area, &land.runoff, &land.firmness})
            std::fill_n(field->view(rows).data, rows.size(), 1.0F);
    });
    // All that lies within the grid is about to be replaced.
    const Region& whole = land.region;
    const std::vector<Region> sides = {{whole.x, whole.z, whole.width, band},
                                       {whole.x, extent.height, whole.width, band},
                                       {whole.x, 0, band, extent.height},
                                       {extent.width, 0, band, extent.height}};
    const std::vector<Region> parts =
        whole.size() <= most_whole_nodes ? std::vector{whole} : pieces_of(sides);
    parallel_for(context, parts.size(), [&](std::size_t i) {
        relief::copy_into(view_of(plane_land(level, parts[i]), parts[i]), land);
    });
    return land;
}

void Inlay::pin(int level, Land& land, const Context& context) const {
    const int shift = level - surroundings_.grid_level();
    parallel_for_nodes(context, region_of(grid_), [&](std::int64_t x, std::int64_t z) {
        land.role[land.region.index(x << shift, z << shift)] |= relief::pinned;
    });
}

void Inlay::match_roughness(int level, Land& land, const Context& context) const {
    const double cell = lattice_.spacing(level);
    parallel_for_nodes(context, land.region, [&](std::int64_t x, std::int64_t z) {
        const double cells = surroundings_.distance(glm::dvec2(x, z) * cell) / cell;
        float& firmness = land.firmness[land.region.index(x, z)];
        firmness = math::mix(std::min(firmness, std::max(mean_roughness_, least_matched)), firmness,
                             static_cast<float>(math::smoothstep<double>(0, margin_cells, cells)));
    });
}

relief::Remodelling Inlay::bend_to_grid(int level, Land& land, const Context& context) const {
    relief::Remodelling plan = unchanged(land, plane_.style().sea_level, context);
    const Region extent = surroundings_.extent(level);
    for_each_band(context, land.region.grown(-relief::rim_width), [&](const Region& band) {
        Field<float> bent(band);
        if (plane_.is_open_sea(level)) {
            DisplacedGround(fractal_params_, lattice_).heights(level, band, bent.view(), Reuse::unlikely);
        } else {
            copy(land.ground.view(band), bent.view());
            surroundings_.pull(level, band, bent.view());
        }
        for_each_node(band, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            const float height = bent[band.index(x, z)];
            if (extent.contains(x, z)) {
                replace(land, plan, node, height, height);
            } else if (height != land.ground[node]) {
                replace(land, plan, node, height, relief::no_floor);
            }
        });
    });
    lower_exits(level, plan, land, context);
    if (level < base_level_) fill_hollows(plane_.style().drained[level].level, extent, plan, land, context);
    return plan;
}

/// The grid's valleys may leave it between this level's nodes, and lower than any of them. The low places of
/// its border are carried outside, where the plane must drain them.
void Inlay::lower_exits(int level, relief::Remodelling& plan, Land& land, const Context& context) const {
    const int shift = surroundings_.grid_level() - level;
    const std::int64_t radius = std::max<std::int64_t>((std::int64_t{1} << shift) / 2, 1);
    const auto lowest_near = [&](std::int64_t x, std::int64_t z) {
        throw_if_stopped(context);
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

relief::Remodelling Inlay::refine_grid(Land& land, const Context& context) const {
    const relief::LevelStyle& style = plane_.style().drained[base_level_];
    const float sea_level = plane_.style().sea_level;
    relief::Remodelling plan = unchanged(land, sea_level, context);
    const double least_cut = cut_per_cell * 2 * style.spacing;
    const auto take = [&](const Land& refined, std::int64_t x, std::int64_t z) {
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
    };
    const std::vector<Region> bands = bands_of(surroundings_.extent(base_level_), least_refined_rows);
    parallel_for(context, bands.size(), [&](std::size_t i) {
        const Land refined = refined_grid(style, sea_level, grid_, roughness_, patches_.back(), bands[i]);
        for_each_node(bands[i], [&](std::int64_t x, std::int64_t z) { take(refined, x, z); });
    });
    keep_surveyed_lakes(grid_, plan, land, context);
    return plan;
}

KeptLand Inlay::with_exact_nodes(int level, const Context& context) const {
    Land land = cloned(patches_[level], context);
    relief::Remodelling plan = unchanged(land, plane_.style().sea_level, context);
    plan.hollows = relief::pond;
    const KeptLand& base = patches_.back();
    const auto in_base = [&](std::int64_t x, std::int64_t z) {
        return base.region.index(x << (base_level_ - level), z << (base_level_ - level));
    };
    const Region extent = surroundings_.extent(level);
    parallel_for_nodes(context, extent, [&](std::int64_t x, std::int64_t z) {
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
    relief::redrain(plane_.style().drained[level].level, std::move(plan), land, context);
    return kept(std::move(land), context);
}

}  // namespace tafoni::terrain
