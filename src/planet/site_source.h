// Presents a planet's natural heights, water and rivers as a flat terrain's, through a chart: for a landing
// site, and for planning a landmark.
//
// A terrain asks for regions of a square grid of nodes, whose spacing `lattice` gives for each level of
// detail. The planet's own data lies on an icosphere, stored as ten *sheets* (rhombi of two icosahedron faces
// each).
#pragma once

#include "planet/samples.h"
#include "terrain/height_source.h"

namespace tafoni::planet {

/// The directions of the chart's positions `position_of(column, row)`, row by row.
template <class PositionOf>
std::vector<glm::dvec3> directions_on(const terrain::Chart& chart, Extent<int> size,
                                      const PositionOf& position_of) {
    std::vector<glm::dvec3> directions;
    directions.reserve(static_cast<std::size_t>(size.width) * size.height);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column)
            directions.push_back(chart.direction(position_of(column, row)));
    }
    return directions;
}

class SiteSource final : public terrain::HeightSource {
public:
    SiteSource(std::shared_ptr<const NaturalPlanet> natural, const terrain::Chart& chart,
               const terrain::LatticeLevels& lattice)
        : natural_(std::move(natural)), chart_(chart), lattice_(lattice) {}

    using HeightSource::heights;
    void heights(int level, const Region& region, GridView<float> out, terrain::Reuse reuse) const override;
    [[nodiscard]] terrain::WaterGrids read_water(int level, const Region& region,
                                                 terrain::Reuse reuse) const override;
    [[nodiscard]] std::vector<terrain::RiverSegment> rivers(int level, const Region& region,
                                                            terrain::Reuse reuse) const override;
    [[nodiscard]] Extent<int> preferred_block_size(const Context& context) const override;

private:
    /// Samples the planet at the nodes of `region`.
    [[nodiscard]] SurfaceSamples samples(int level, const Region& region) const;

    std::shared_ptr<const NaturalPlanet> natural_;
    terrain::Chart chart_;
    terrain::LatticeLevels lattice_;
};

}  // namespace tafoni::planet
