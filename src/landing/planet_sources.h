// Adapters that present a planet's heights, water, rivers and climate to `Terrain`, through the map
// projection of a *landing site*: a flat terrain centred on a place on the planet.
//
// `Terrain` asks for regions of a square grid of nodes, whose spacing `lattice` gives for each level of
// detail. The planet's own data lies on an icosphere, stored as ten *sheets* (rhombi of two icosahedron faces
// each).
#pragma once

#include "landing/stereographic_plane.h"
#include "terrain/climate.h"
#include "terrain/height_source.h"

namespace tafoni::landing {

class LandingHeightSource final : public terrain::HeightSource {
public:
    LandingHeightSource(StereographicPlane plane, const terrain::LatticeLevels& lattice)
        : plane_(std::move(plane)), lattice_(lattice) {}

    using HeightSource::heights;
    void heights(int level, const Region& region, GridView<float> out, terrain::Reuse reuse) const override;
    [[nodiscard]] terrain::WaterGrids read_water(int level, const Region& region,
                                                 terrain::Reuse reuse) const override;
    [[nodiscard]] std::vector<terrain::RiverSegment> rivers(int level, const Region& region,
                                                            terrain::Reuse reuse) const override;
    [[nodiscard]] Extent<int> preferred_block_size(const Context& context) const override;

private:
    /// Samples the planet at the nodes of `region`.
    [[nodiscard]] planet::SurfaceSamples samples(int level, const Region& region) const;

    StereographicPlane plane_;
    terrain::LatticeLevels lattice_;
};

/// The planet's climate at each sample of a block (a rectangle of the sampler's grid).
class LandingClimate final : public terrain::ClimateSource {
public:
    explicit LandingClimate(StereographicPlane plane) : plane_(std::move(plane)) {}

    [[nodiscard]] Grid<relief::LocalClimate> read(const terrain::WindowSampler& sampler, const Block& block,
                                                  GridView<const float> heights) const override;
    [[nodiscard]] relief::LocalClimate typical() const override;

private:
    StereographicPlane plane_;
};

}  // namespace tafoni::landing
