#include "planet/eroded/atlas.h"

#include "relief/pipeline.h"

#include <deque>

namespace tafoni::planet {
namespace {

using relief::KeptLand;
using relief::Land;

/// Land is kept in squares of this many nodes, and prepared in squares of so many.
constexpr int block_nodes = 64;
constexpr int page_nodes = 256;
/// Preparing is of no use unless the cache holds this many of those.
constexpr std::size_t least_pages = 24;

/// Aprons are counted in rows and columns. A stage that looks as far along both looks farther than that
/// across a sheet that lies turned.
constexpr int turning_allowance = 8;

/// Squares of `side` over a box. A pole is a square of its own.
std::vector<Region> squares_over(int level, int sheet, const Region& box, int side) {
    const Region own = clipped(box, side_of(level));
    std::vector<Region> squares = own.width > 0 ? blocks_over(own, side) : std::vector<Region>();
    for (const Vertex& pole : poles_of(level)) {
        if (pole.sheet == sheet && box.contains(pole.i, pole.j)) squares.push_back({pole.i, pole.j, 1, 1});
    }
    return squares;
}

/// What each sheet must work on to get `wanted` right.
Boxes charts_for(int level, const relief::Level& rules, const Boxes& wanted) {
    Boxes aprons;
    bool crosses = false;
    for_each_box(wanted, [&](int sheet, const Region& box) {
        aprons[sheet] = relief::with_apron(rules, relief::six, box);
        crosses = crosses || !is_owned(level, aprons[sheet]);
    });
    if (!crosses) return aprons;
    for_each_box(aprons,
                 [&](int sheet, const Region& apron) { aprons[sheet] = apron.grown(turning_allowance); });
    Boxes charts = owners_of(level, aprons);
    const int seam = relief::seam_width(rules);
    for_each_box(charts, [&](int sheet, const Region& box) {
        const auto low = [&](std::int64_t first) { return first == 0 ? seam : 0; };
        const auto high = [&](std::int64_t last) { return last >= side_of(level) - 1 ? seam : 0; };
        charts[sheet] = {box.x - low(box.x), box.z - low(box.z), box.width + low(box.x) + high(box.last_x()),
                         box.height + low(box.z) + high(box.last_z())};
    });
    return charts;
}

std::vector<relief::Ghost> find_ghosts(int level, int sheet, const Boxes& charts) {
    std::array<std::size_t, planet_sheets> numbers{};
    std::size_t count = 0;
    for_each_box(charts, [&](int other, const Region& /*chart*/) { numbers[other] = count++; });
    std::vector<relief::Ghost> ghosts;
    for_each_ghost(level, sheet, charts[sheet], [&](std::int64_t x, std::int64_t z, const Vertex& owner) {
        // The rest lie too far from what is wanted to matter.
        if (!charts[owner.sheet].contains(owner.i, owner.j)) return;
        ghosts.push_back({charts[sheet].index(x, z), numbers[owner.sheet],
                          charts[owner.sheet].index(owner.i, owner.j), compass_of(level, {sheet, x, z})});
    });
    return ghosts;
}

}  // namespace

Land Atlas::read(int level, int sheet, const Region& region) const {
    return assemble(level, sheet, region, blocks_of(level, owners_of(level, boxes_of(sheet, region))));
}

void Atlas::prepare(int level, const Boxes& charts) const {
    if (level == base_level || cache_bytes_ < least_pages * page_nodes * page_nodes * KeptLand::node_bytes)
        return;
    for_each_box(owners_of(level, charts), [&](int sheet, const Region& box) {
        for (const Region& page : squares_over(level, sheet, box, page_nodes)) {
            pages_.get({level, sheet, page.x, page.z}, [&] {
                std::ignore = blocks_of(level, boxes_of(sheet, page));
                return Page{};
            });
        }
    });
}

Atlas::Blocks Atlas::blocks_of(int level, const Boxes& owners) const {
    Blocks blocks;
    if (level == base_level) return blocks;
    std::vector<std::pair<int, Region>> missing;
    Boxes wanted;
    for_each_box(owners, [&](int sheet, const Region& box) {
        for (const Region& block : squares_over(level, sheet, box, block_nodes)) {
            const BlockKey key = {level, sheet, block.x, block.z};
            blocks[key] = blocks_.find(key);
            if (blocks[key]) continue;
            missing.emplace_back(sheet, block);
            wanted[sheet] = bounds_of(wanted[sheet], block);
        }
    });
    if (missing.empty()) return blocks;
    const std::map<int, Land> made = make(level, wanted);
    for (const auto& piece : missing) {
        const BlockKey key = {level, piece.first, piece.second.x, piece.second.z};
        blocks[key] = blocks_.get(key, [&] { return KeptLand(view_of(made.at(piece.first), piece.second)); });
    }
    return blocks;
}

Land Atlas::assemble(int level, int sheet, const Region& region, const Blocks& blocks) const {
    const auto block_at = [&](const Vertex& node) -> const KeptLand& {
        if (level == base_level) return rules_.base()[node.sheet];
        return *blocks.at(
            {level, node.sheet, node.i & -std::int64_t{block_nodes}, node.j & -std::int64_t{block_nodes}});
    };
    Land land(region, relief::six);
    if (const Region own = clipped(region, side_of(level)); own.width > 0) {
        for (const Region& block : blocks_over(own, block_nodes))
            relief::copy_into(view_of(block_at({sheet, block.x, block.z}), overlap(block, own)), land);
    }
    for_each_ghost(level, sheet, region, [&](std::int64_t x, std::int64_t z, const Vertex& owner) {
        const KeptLand& block = block_at(owner);
        const auto at_owner = [index = block.region.index(owner.i, owner.j)](const auto& grid) {
            return grid.data()[index];
        };
        relief::copy_node(block, at_owner, compass_of(level, {sheet, x, z}), land, region.index(x, z));
    });
    return land;
}

std::map<int, Land> Atlas::make(int level, const Boxes& wanted) const {
    const Boxes regions = charts_for(level, rules_.level(level), wanted);
    Boxes parents;
    for_each_box(regions,
                 [&](int sheet, const Region& region) { parents[sheet] = relief::parents_of(region); });
    const Blocks above = blocks_of(level - 1, owners_of(level - 1, parents));

    struct Inputs {
        relief::Level level;
        relief::Conditions conditions;
        Land parent;
        std::vector<relief::Ghost> ghosts;
    };
    std::deque<Inputs> inputs;
    std::map<int, Land> lands;
    std::vector<relief::Chart> charts;
    for_each_box(regions, [&](int sheet, const Region& region) {
        inputs.push_back({rules_.style(level, sheet).level, rules_.conditions(level, sheet, region),
                          assemble(level - 1, sheet, parents[sheet], above),
                          find_ghosts(level, sheet, regions)});
        const Inputs& own = inputs.back();
        Land& land = lands.emplace(sheet, rules_.rough_land(level, sheet, own.parent, region)).first->second;
        charts.push_back({own.level, own.conditions, own.parent, land, own.ghosts});
    });
    relief::drain_charts(charts);
    return lands;
}

}  // namespace tafoni::planet
