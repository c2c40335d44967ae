// A planet as terrain's ground and climate.
#pragma once

#include "landing/site_plane.h"
#include "terrain/climate.h"
#include "terrain/ground.h"

namespace tafoni::landing {

class SiteGround final : public terrain::Ground {
public:
    SiteGround(SitePlane plane, const terrain::Lattice& lattice)
        : plane_(std::move(plane)), lattice_(lattice) {}

    using Ground::heights;
    void heights(int level, const Region& region, GridView<float> out, terrain::Reuse reuse) const override;
    [[nodiscard]] terrain::Waters waters(int level, const Region& region,
                                         terrain::Reuse reuse) const override;
    [[nodiscard]] std::vector<terrain::RiverStep> rivers(int level, const Region& region,
                                                         terrain::Reuse reuse) const override;
    [[nodiscard]] Extent<int> usual_block(const Context& context) const override;

private:
    [[nodiscard]] planet::Samples samples(int level, const Region& region) const;

    SitePlane plane_;
    terrain::Lattice lattice_;
};

class SiteClimate final : public terrain::Climate {
public:
    explicit SiteClimate(SitePlane plane) : plane_(std::move(plane)) {}

    [[nodiscard]] Grid<relief::Setting> read(const terrain::WindowSampler& sampler, const Block& block,
                                             GridView<const float> heights) const override;

private:
    SitePlane plane_;
};

}  // namespace tafoni::landing
