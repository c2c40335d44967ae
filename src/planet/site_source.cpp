#include "planet/site_source.h"

#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/maps.h"
#include "relief/narrow_rivers.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::planet {
namespace {

using terrain::RiverSegment;

/// Projects the rivers in `box`, a rectangle of one sheet's vertices, onto a chart.
class SheetRivers {
public:
    SheetRivers(const NaturalPlanet& natural, const terrain::Chart& chart, int level, int sheet,
                const Region& box)
        : chart_(chart),
          level_params_(natural.base->erosion->level_params(level)),
          level_(level),
          sheet_(sheet),
          land_(natural.heights.tile_cache()->read(level, sheet, box.grown(2))),
          directions_(vertex_directions(level, sheet, land_.region)) {}

    /// The river segment that starts at a vertex, or nothing if no river does. A vertex on a seam appears in
    /// several sheets, and the result is valid only in the one that *owns* it. `end_node` is left unset.
    [[nodiscard]] std::optional<RiverSegment> segment_from(std::int64_t x, std::int64_t z) const {
        const int node = land_.region.index(x, z);
        if (!relief::has_river_step(level_params_, land_, node)) return std::nullopt;
        const relief::Step step = relief::steps[land_.receiver[node]];
        return RiverSegment{.node = node_id(x, z),
                            .next = node_id(x + step.x, z + step.z),
                            .end_node = {},
                            .from = point(node),
                            .to = point(land_.receiver_of(node)),
                            .area = land_.area[node],
                            .width = 2 * level_params_.rivers.half_width(land_.area[node])};
    }

private:
    /// An identifier that is the same on every sheet that holds the vertex.
    [[nodiscard]] RiverSegment::NodeId node_id(std::int64_t x, std::int64_t z) const {
        const SheetVertex owner = owner_of(level_, {sheet_, x, z});
        return {.z = owner.j * planet_sheets + owner.sheet, .x = owner.i};
    }

    /// Where the river passes through a node's cell, on the chart.
    [[nodiscard]] glm::dvec3 point(int node) const {
        const glm::dvec3* direction = directions_.data() + node;
        const glm::dvec3 channel_offset =
            (direction[1] - *direction) * static_cast<double>(land_.shift_x[node]) +
            (direction[land_.region.width] - *direction) * static_cast<double>(land_.shift_z[node]);
        const glm::dvec2 position = chart_.position_towards(
            math::normalize(*direction + channel_offset / double{relief::shifts_per_cell}));
        return {position.x, land_.surface[node], position.y};
    }

    const terrain::Chart& chart_;
    const relief::LevelParams& level_params_;
    int level_;
    int sheet_;
    relief::LandGrid land_;        ///< Heights, water and flow directions.
    Grid<glm::dvec3> directions_;  ///< From the planet's centre to each node of `land_`.
};

}  // namespace

SurfaceSamples SiteSource::samples(int level, const Region& region) const {
    const double spacing = lattice_.spacing(level);
    return {*natural_,
            directions_on(
                chart_, {region.width, region.height},
                [&](int column, int row) { return glm::dvec2(region.x + column, region.z + row) * spacing; }),
            spacing};
}

void SiteSource::heights(int level, const Region& region, GridView<float> out,
                         terrain::Reuse /*reuse*/) const {
    assert(out.width == region.width && out.height == region.height);
    copy({samples(level, region).heights().data(), region.width, region.height}, out);
}

terrain::WaterGrids SiteSource::read_water(int level, const Region& region, terrain::Reuse /*reuse*/) const {
    const SurfaceSamples planet_samples = samples(level, region);
    const std::vector<relief::WaterSample>& water = planet_samples.water();
    terrain::WaterGrids grids(region);
    copy({planet_samples.heights().data(), region.width, region.height}, grids.ground.view());
    for (std::size_t i = 0; i < water.size(); ++i) {
        grids.kind.data()[i] = water[i].kind;
        grids.surface.data()[i] = relief::visible_height(grids.ground.data()[i], water[i]);
        grids.area.data()[i] = water[i].area;
        grids.firmness.data()[i] = water[i].firmness;
        grids.narrow_width.data()[i] = water[i].narrow_river_width;
        grids.soil.data()[i] = water[i].soil;
        grids.sediment.data()[i] = water[i].sediment;
    }
    return grids;
}

std::vector<RiverSegment> SiteSource::rivers(int level, const Region& region,
                                             terrain::Reuse /*reuse*/) const {
    const PlanetBase& base = *natural_->base;
    std::vector<RiverSegment> segments;
    if (!base.erosion) return segments;
    const double spacing = lattice_.spacing(level);
    // The planet's level nearest to this spacing, among those that have rivers.
    const int planet_level = std::min(base.scale.level_for(spacing), base.erosion->last_level());
    const auto nearest_node = [&](const glm::dvec3& point) {
        return RiverSegment::NodeId{.z = static_cast<std::int64_t>(std::floor(point.z / spacing + 0.5)),
                                    .x = static_cast<std::int64_t>(std::floor(point.x / spacing + 0.5))};
    };
    // The interpolator serves only to find the box of each sheet that the region covers.
    const SphereInterpolator interpolator(planet_level,
                                          locate(planet_level, samples(level, region.grown(1)).directions()));
    // Each segment is reported once: by the sheet that owns its vertex, for the region that holds its start.
    const SheetBoxes owners = split_by_owning_sheet(planet_level, interpolator.boxes());
    for_each_box(owners, [&](int sheet, const Region& box) {
        const SheetRivers rivers(*natural_, chart_, planet_level, sheet, box);
        for_each_node(box, [&](std::int64_t x, std::int64_t z) {
            std::optional<RiverSegment> segment = rivers.segment_from(x, z);
            if (!segment || owner_of(planet_level, {sheet, x, z}) != SheetVertex{sheet, x, z}) return;
            segment->end_node = nearest_node(segment->to);
            if (const RiverSegment::NodeId start_node = nearest_node(segment->from);
                region.contains(start_node.x, start_node.z))
                segments.push_back(*segment);
        });
    });
    return segments;
}

Extent<int> SiteSource::preferred_block_size(const Context& /*context*/) const {
    return map_block_size;
}

}  // namespace tafoni::planet
