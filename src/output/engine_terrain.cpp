#include "output/engine_terrain.h"

#include "core/fail.h"
#include "output/engine_rasters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace tafoni {

namespace {

using Numbers = std::vector<double>;

Extent<double> terrain_size(const RasterSource<float>& heights) {
    return {(heights.width - 1) * heights.place.spacing, (heights.height - 1) * heights.place.spacing};
}

void check_spacing(const EngineRules& engine, const RasterSource<float>& heights) {
    const SpacingRule& rule = engine.spacings;
    const double spacing = heights.place.spacing;
    if (rule.accepts(spacing)) return;
    const double finer = rule.rounded_down(spacing);
    const double coarser = rule.rounded_up(spacing);
    fail(ErrorKind::bad_value,
         "{} takes spacings that are multiples of {} m, up to {}, and this is {:.6g}. Give --spacing {}.{}",
         engine.name, rule.step, rule.max_spacing, spacing,
         finer == coarser ? fmt::format("{}", finer) : fmt::format("{} or {}", finer, coarser),
         advice_to_keep_size(terrain_size(heights)));
}

/// Godot's Terrain3D stores terrain in square regions. An import replaces whole regions, so two tiles in one
/// region would overwrite each other. `longer_side` is the heightmap's, in samples.
void check_regions(const EngineRules& engine, const RegionRule& rule, int longer_side,
                   std::span<const EngineTile> tiles) {
    const int region = rule.size_for(longer_side);
    const auto starts_mid_region = [&](const EngineTile& tile) {
        return tile.block.column % region != 0 || tile.block.row % region != 0;
    };
    if (std::ranges::none_of(tiles, starts_mid_region)) return;
    fail(ErrorKind::bad_value,
         "{0} holds {1} samples in regions of {2}, which tiles cannot share. Give --tile-samples a multiple "
         "of {2}, or leave it out.",
         engine.name, longer_side, region);
}

void remark_on_region_limits(const EngineRules& engine, const RegionRule& rule,
                             const RasterSource<float>& heights, const Block& last_tile,
                             const RemarkListener& remark) {
    const int max_samples = rule.max_side * rule.max_regions;
    if (std::max(heights.width, heights.height) > max_samples) {
        remark(fmt::format("{} holds {} samples east and south of its origin, and this window has more.",
                           engine.name, max_samples));
    }
    if (std::max(last_tile.column, last_tile.row) * heights.place.spacing > rule.max_position) {
        remark(fmt::format(
            "{}'s importer takes positions up to {} m, and some tiles lie beyond. Give their positions to "
            "Terrain3DData.import_images in a script, or keep to one tile of up to {} samples.",
            engine.name, rule.max_position, engine.tiles.sides.back()));
    }
}

/// The position, in the engine's axes and units, of the terrain object for the samples in `block`.
glm::dvec3 tile_position(const Block& block, const EngineRules& engine, const EngineSpace& space,
                         const Georeference& place, const Range& heights) {
    const int row = block.row + (engine.is_south_first ? block.height - 1 : 0);
    const glm::dvec2 corner = place.origin + glm::dvec2(block.column, row) * place.spacing;
    // Far from the world's origin the subtraction loses digits, so snap the offset to whole cells.
    const glm::dvec3 cells = space.point({corner.x, 0, corner.y}) / (place.spacing * engine.units_per_metre);
    const glm::dvec3 offset = engine.axes[1] * engine.vertical_offset(heights);
    // Adding 0 turns -0 into 0.
    return (glm::floor(cells + 0.5) * place.spacing + offset) * engine.units_per_metre + 0.0;
}

}  // namespace

void check_terrain(const EngineRules& engine, const RasterSource<float>& heights,
                   std::span<const EngineTile> tiles, const RemarkListener& remark) {
    assert(!tiles.empty());
    check_spacing(engine, heights);
    if (!engine.regions) return;
    check_regions(engine, *engine.regions, std::max(heights.width, heights.height), tiles);
    if (remark) remark_on_region_limits(engine, *engine.regions, heights, tiles.back().block, remark);
}

ImportGuide terrain_guide(const EngineRules& engine, const EngineSpace& space,
                          const RasterSource<float>& heights, std::span<const EngineTile> tiles,
                          const Context& context) {
    const Range range = engine_range(heights, context);
    const Extent<double> size = terrain_size(heights);
    const Block& first = tiles.front().block;
    const glm::dvec3 position =
        tile_position({0, 0, heights.width, heights.height}, engine, space, heights.place, range);

    ImportGuide guide = {std::string(engine.name)};
    if (engine.import_settings)
        guide.facts = engine.import_settings({{first.width, first.height}, heights.place.spacing, range});
    if (engine.regions) {
        const int region = engine.regions->size_for(std::max(heights.width, heights.height));
        guide.facts.push_back({"region-size", std::int64_t{region}});
    }
    guide.facts.insert(
        guide.facts.end(),
        {{"position", Numbers{position.x, position.y, position.z}},
         {"samples", Numbers{static_cast<double>(heights.width), static_cast<double>(heights.height)}},
         {"size", Numbers{size.width, size.height}},
         {"heights", Numbers{range.low, range.high}}});
    for (const EngineTile& tile : tiles) {
        if (!tile.suffix.empty())
            guide.tiles.push_back(
                {tile.suffix, tile_position(tile.block, engine, space, heights.place, range)});
    }
    guide.steps.assign(engine.terrain_instructions.begin(), engine.terrain_instructions.end());
    return guide;
}

}  // namespace tafoni
