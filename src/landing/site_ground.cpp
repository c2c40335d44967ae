#include "landing/site_ground.h"

#include "planet/directions.h"
#include "planet/maps.h"
#include "relief/threads.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tafoni::landing {
namespace {

using terrain::RiverStep;

/// The rivers of one sheet's box, in the plane.
class SheetRivers {
public:
    SheetRivers(const SitePlane& plane, int level, int sheet, const Region& box)
        : plane_(plane),
          rules_(plane.planet().world().base->erosion->level(level)),
          level_(level),
          sheet_(sheet),
          land_(plane.planet().world().ground.atlas()->read(level, sheet, box.grown(2))),
          directions_(planet::directions(level, sheet, land_.region)) {}

    /// From a vertex that the sheet owns, if a river leaves it. `foot` is left unset.
    [[nodiscard]] std::optional<RiverStep> step_from(std::int64_t x, std::int64_t z) const {
        const int node = land_.region.index(x, z);
        if (!relief::has_river_step(rules_, land_, node)) return std::nullopt;
        const relief::Step step = relief::steps[land_.receiver[node]];
        return RiverStep{.node = name(x, z),
                         .next = name(x + step.x, z + step.z),
                         .foot = {},
                         .from = point(node),
                         .to = point(land_.receiver_of(node)),
                         .area = land_.area[node],
                         .width = 2 * rules_.rivers.half_width(land_.area[node])};
    }

private:
    /// The same on every sheet that holds the vertex.
    [[nodiscard]] RiverStep::Node name(std::int64_t x, std::int64_t z) const {
        const planet::Vertex owner = planet::owner_of(level_, {sheet_, x, z});
        return {.z = owner.j * planet_sheets + owner.sheet, .x = owner.i};
    }

    [[nodiscard]] glm::dvec3 point(int node) const {
        const glm::dvec3* here = directions_.data() + node;
        const glm::dvec3 shift =
            (here[1] - *here) * static_cast<double>(land_.shift_x[node]) +
            (here[land_.region.width] - *here) * static_cast<double>(land_.shift_z[node]);
        const glm::dvec2 place =
            plane_.place(glm::normalize(*here + shift / double{relief::shifts_per_cell}));
        return {place.x, land_.surface[node], place.y};
    }

    const SitePlane& plane_;
    const relief::Level& rules_;
    int level_;
    int sheet_;
    relief::Land land_;
    Grid<glm::dvec3> directions_;
};

}  // namespace

planet::Samples SiteGround::samples(int level, const Region& region) const {
    const double spacing = lattice_.spacing(level);
    return plane_.samples(region.width, region.height, spacing, [&](int column, int row) {
        return glm::dvec2(region.x + column, region.z + row) * spacing;
    });
}

void SiteGround::heights(int level, const Region& region, GridView<float> out,
                         terrain::Reuse /*reuse*/) const {
    copy({samples(level, region).heights().data(), region.width, region.height}, out);
}

terrain::Waters SiteGround::waters(int level, const Region& region, terrain::Reuse /*reuse*/) const {
    const planet::Samples found = samples(level, region);
    const std::vector<relief::Wetness> water = found.water();
    terrain::Waters waters(region);
    copy({found.heights().data(), region.width, region.height}, waters.ground.view());
    for (std::size_t i = 0; i < water.size(); ++i) {
        waters.kind.data()[i] = water[i].kind;
        waters.surface.data()[i] = relief::visible_height(waters.ground.data()[i], water[i]);
        waters.area.data()[i] = water[i].area;
        waters.firmness.data()[i] = water[i].firmness;
        waters.thread.data()[i] = water[i].thread;
    }
    return waters;
}

std::vector<RiverStep> SiteGround::rivers(int level, const Region& region, terrain::Reuse /*reuse*/) const {
    const planet::Base& base = *plane_.planet().world().base;
    std::vector<RiverStep> steps;
    if (!base.erosion) return steps;
    const double spacing = lattice_.spacing(level);
    const int drained = std::min(base.scale.level_for(spacing), base.erosion->last_level());
    const auto nearest_node = [&](const glm::dvec3& point) {
        return RiverStep::Node{.z = static_cast<std::int64_t>(std::floor(point.z / spacing + 0.5)),
                               .x = static_cast<std::int64_t>(std::floor(point.x / spacing + 0.5))};
    };
    const planet::Probe probe(drained, planet::locate(drained, samples(level, region.grown(1)).directions()));
    planet::for_each_box(planet::owners_of(drained, probe.boxes()), [&](int sheet, const Region& box) {
        const SheetRivers rivers(plane_, drained, sheet, box);
        for_each_node(box, [&](std::int64_t x, std::int64_t z) {
            std::optional<RiverStep> step = rivers.step_from(x, z);
            if (!step || planet::owner_of(drained, {sheet, x, z}) != planet::Vertex{sheet, x, z}) return;
            step->foot = nearest_node(step->to);
            if (const RiverStep::Node head = nearest_node(step->from); region.contains(head.x, head.z))
                steps.push_back(*step);
        });
    });
    return steps;
}

Extent<int> SiteGround::usual_block(const Context& /*context*/) const {
    return planet::map_block;
}

Grid<relief::Setting> SiteClimate::read(const terrain::WindowSampler& sampler, const Block& block,
                                        GridView<const float> /*heights*/) const {
    const std::vector<relief::Setting> settings =
        plane_.samples(block.width, block.height, sampler.spacing(), sampler.places_in(block)).settings();
    return Grid<relief::Setting>(GridView<const relief::Setting>{settings.data(), block.width, block.height});
}

}  // namespace tafoni::landing
