#include "landing/planet_sources.h"

#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/maps.h"
#include "relief/narrow_rivers.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::landing {
namespace {

using terrain::RiverSegment;

/// Projects the rivers in `box`, a rectangle of one sheet's vertices, onto the landing site's plane.
class SheetRivers {
public:
    SheetRivers(const StereographicPlane& plane, int level, int sheet, const Region& box)
        : plane_(plane),
          level_params_(plane.planet().world().base->erosion->level_params(level)),
          level_(level),
          sheet_(sheet),
          land_(plane.planet().world().heights.tile_cache()->read(level, sheet, box.grown(2))),
          directions_(planet::vertex_directions(level, sheet, land_.region)) {}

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
        const planet::SheetVertex owner = planet::owner_of(level_, {sheet_, x, z});
        return {.z = owner.j * planet_sheets + owner.sheet, .x = owner.i};
    }

    /// Where the river passes through a node's cell, in the landing site's coordinates.
    [[nodiscard]] glm::dvec3 point(int node) const {
        const glm::dvec3* direction = directions_.data() + node;
        const glm::dvec3 channel_offset =
            (direction[1] - *direction) * static_cast<double>(land_.shift_x[node]) +
            (direction[land_.region.width] - *direction) * static_cast<double>(land_.shift_z[node]);
        const glm::dvec2 position =
            plane_.position(math::normalize(*direction + channel_offset / double{relief::shifts_per_cell}));
        return {position.x, land_.surface[node], position.y};
    }

    const StereographicPlane& plane_;
    const relief::LevelParams& level_params_;
    int level_;
    int sheet_;
    relief::LandGrid land_;        ///< Heights, water and flow directions.
    Grid<glm::dvec3> directions_;  ///< From the planet's centre to each node of `land_`.
};

}  // namespace

planet::SurfaceSamples LandingHeightSource::samples(int level, const Region& region) const {
    const double spacing = lattice_.spacing(level);
    return plane_.samples(region.width, region.height, spacing, [&](int column, int row) {
        return glm::dvec2(region.x + column, region.z + row) * spacing;
    });
}

void LandingHeightSource::heights(int level, const Region& region, GridView<float> out,
                                  terrain::Reuse /*reuse*/) const {
    assert(out.width == region.width && out.height == region.height);
    copy({samples(level, region).heights().data(), region.width, region.height}, out);
}

terrain::WaterGrids LandingHeightSource::read_water(int level, const Region& region,
                                                    terrain::Reuse /*reuse*/) const {
    const planet::SurfaceSamples planet_samples = samples(level, region);
    const std::vector<relief::WaterSample> water = planet_samples.water();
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

std::vector<RiverSegment> LandingHeightSource::rivers(int level, const Region& region,
                                                      terrain::Reuse /*reuse*/) const {
    const planet::PlanetBase& base = *plane_.planet().world().base;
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
    const planet::SphereInterpolator interpolator(
        planet_level, planet::locate(planet_level, samples(level, region.grown(1)).directions()));
    // Each segment is reported once: by the sheet that owns its vertex, for the region that holds its start.
    const planet::SheetBoxes owners = planet::split_by_owning_sheet(planet_level, interpolator.boxes());
    planet::for_each_box(owners, [&](int sheet, const Region& box) {
        const SheetRivers rivers(plane_, planet_level, sheet, box);
        for_each_node(box, [&](std::int64_t x, std::int64_t z) {
            std::optional<RiverSegment> segment = rivers.segment_from(x, z);
            if (!segment || planet::owner_of(planet_level, {sheet, x, z}) != planet::SheetVertex{sheet, x, z})
                return;
            segment->end_node = nearest_node(segment->to);
            if (const RiverSegment::NodeId start_node = nearest_node(segment->from);
                region.contains(start_node.x, start_node.z))
                segments.push_back(*segment);
        });
    });
    return segments;
}

Extent<int> LandingHeightSource::preferred_block_size(const Context& /*context*/) const {
    return planet::map_block_size;
}

Grid<relief::LocalClimate> LandingClimate::read(const terrain::WindowSampler& sampler, const Block& block,
                                                GridView<const float> /*heights*/) const {
    const std::vector<relief::LocalClimate> climates =
        plane_.samples(block.width, block.height, sampler.spacing(), sampler.positions_in(block))
            .biome_climates();
    return Grid<relief::LocalClimate>(
        GridView<const relief::LocalClimate>{climates.data(), block.width, block.height});
}

relief::LocalClimate LandingClimate::typical() const {
    // At the site's centre, and coarse enough to leave out the fine noise.
    constexpr double spacing = 1024;
    return plane_.samples(1, 1, spacing, [](int /*column*/, int /*row*/) { return glm::dvec2(0); })
        .biome_climates()
        .front();
}

}  // namespace tafoni::landing
