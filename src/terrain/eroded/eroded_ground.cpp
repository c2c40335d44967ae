#include "terrain/eroded/eroded_ground.h"

#include "asset/padded_grid.h"
#include "relief/threads.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

using relief::LandView;

/// Larger blocks spend less on aprons, but leave the processor's cache.
constexpr Range block_sides = {64, 320};
/// What a thread holds for each node of a block with its apron, the levels above included.
constexpr double working_bytes = 200;
constexpr int block_apron = 100;

/// Keeping a larger window's land would slow its first layer by a third, and many are wanted only once.
constexpr double most_kept_nodes = 5e6;

}  // namespace

ErodedGround::ErodedGround(const TerrainParams& params, const Lattice& lattice, std::size_t cache_bytes,
                           const Context& context)
    : atlas_(params, lattice, cache_bytes, context), strata_(params), cache_bytes_(cache_bytes) {}

int ErodedGround::water_level(int level) const {
    return std::min(level, static_cast<int>(atlas_.style().drained.size()) - 1);
}

Extent<int> ErodedGround::usual_block(const Context& context) const {
    // The rest of the budget is for the cache and the result.
    const double bytes = static_cast<double>(context.memory_budget) / 4 / context.executor->concurrency();
    return {static_cast<int>(
        std::clamp(std::sqrt(bytes / working_bytes) - block_apron, block_sides.low, block_sides.high))};
}

void ErodedGround::prepare(int level, const Region& region, const Context& context) const {
    if (level > water_level(level)) return prepare(level - 1, relief::parent_region(region), context);
    const int side = usual_block(context).width;
    if (std::max(region.width, region.height) > side) atlas_.prepare_parents(level, region, side, context);
}

Reuse ErodedGround::reuse(double nodes) const {
    // The levels above need room too.
    return nodes <= most_kept_nodes && 2 * nodes * LandView::node_bytes < static_cast<double>(cache_bytes_)
               ? Reuse::likely
               : Reuse::unlikely;
}

void ErodedGround::heights(int level, const Region& region, GridView<float> out, Reuse reuse) const {
    if (level == water_level(level)) {
        return atlas_.read(level, region, reuse, [&](const LandView& land) {
            copy_ground(level, land, part_of(out, region, land.region));
        });
    }
    const Region above = relief::parent_region(region);
    PaddedGrid<float> parent(above.width, above.height);
    heights(level - 1, above, parent.view(), Reuse::likely);
    relief::refine(atlas_.style().grain[level], parent.view(), region, out);
}

void ErodedGround::copy_ground(int level, const LandView& land, GridView<float> out) const {
    copy(land.ground, out);
    strata_.apply(out);
    relief::cut_threads(atlas_.style().drained[level].level, land, out);
}

Waters ErodedGround::waters(int level, const Region& region, Reuse reuse) const {
    Waters waters(region);
    const relief::Level& rules = atlas_.style().drained[level].level;
    atlas_.read(level, region, reuse, [&](const LandView& land) {
        const auto part = [&](auto& grid) { return part_of(grid.view(), region, land.region); };
        copy_ground(level, land, part(waters.ground));
        copy(land.water, part(waters.kind));
        copy(land.surface, part(waters.surface));
        strata_.apply(part(waters.surface));
        copy(land.area, part(waters.area));
        copy(land.firmness, part(waters.firmness));
        for (int row = 0; row < land.region.height; ++row)
            std::ranges::fill(part(waters.thread).row(row), 0.0F);
        for_each_thread(rules, land, [&](int column, int row, float half_width) {
            part(waters.kind)(column, row) = relief::river;
            part(waters.thread)(column, row) = 2 * half_width / rules.cell;
        });
    });
    return waters;
}

std::vector<RiverStep> ErodedGround::rivers(int level, const Region& region, Reuse reuse) const {
    const relief::Level& rules = atlas_.style().drained[level].level;
    relief::Land land(region.grown(1));
    atlas_.read(level, land.region, reuse, [&](const LandView& part) { relief::copy_into(part, land); });
    strata_.apply(land.surface.view());
    const double cell = atlas_.style().drained[level].spacing;
    const auto point = [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        return glm::dvec3((static_cast<double>(x) + land.shift_x[node] / relief::shifts_per_cell) * cell,
                          land.surface[node],
                          (static_cast<double>(z) + land.shift_z[node] / relief::shifts_per_cell) * cell);
    };

    std::vector<RiverStep> steps;
    for_each_node(region, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (!relief::has_river_step(rules, land, node)) return;
        const auto [east, south] = relief::steps[land.receiver[node]];
        const RiverStep::Node next = {.z = z + south, .x = x + east};
        steps.push_back({.node = {.z = z, .x = x},
                         .next = next,
                         .foot = next,
                         .from = point(x, z),
                         .to = point(next.x, next.z),
                         .area = land.area[node],
                         .width = 2 * rules.rivers.half_width(land.area[node])});
    });
    return steps;
}

}  // namespace tafoni::terrain
