#include "terrain/displaced_source.h"

#include "asset/padded_grid.h"
#include "relief/land_grid.h"
#include "terrain/amplitudes.h"

#include <algorithm>
#include <cassert>

namespace tafoni::terrain {

DisplacedHeightSource::DisplacedHeightSource(const TerrainParams& params, const LatticeLevels& lattice)
    : params_(params) {
    const Random random(params.seed);
    const relief::Interpolation interpolation = params.method == TerrainMethod::classic
                                                    ? relief::Interpolation::bilinear
                                                    : relief::Interpolation::four_point;
    for (const relief::Amplitude& amplitude : level_amplitudes(params, lattice)) {
        steps_.push_back({interpolation, amplitude, random.fork("offsets", std::ssize(steps_))});
    }
    if (params.elevation.value) dem_blender_.emplace(params, lattice);
}

void DisplacedHeightSource::heights(int level, const Region& region, GridView<float> out,
                                    Reuse /*reuse*/) const {
    assert(level >= 0 && level < std::ssize(steps_));
    assert(out.width == region.width && out.height == region.height);
    land_heights(level, region, out);
    if (follows_dem(level)) dem_blender_->submerge_outside(level, region, out);
}

WaterGrids DisplacedHeightSource::read_water(int level, const Region& region, Reuse reuse) const {
    WaterGrids grids(region);
    heights(level, region, grids.ground.view(), reuse);
    const auto sea_level = static_cast<float>(params_.sea_level);
    std::ranges::transform(grids.ground, grids.kind.begin(), [sea_level](float ground) {
        return ground <= sea_level ? relief::sea : relief::dry;
    });
    std::ranges::transform(grids.ground, grids.surface.begin(),
                           [sea_level](float ground) { return std::max(ground, sea_level); });
    std::ranges::fill(grids.area, 0.0F);
    std::ranges::fill(grids.firmness, 1.0F);
    std::ranges::fill(grids.narrow_width, 0.0F);
    return grids;
}

void DisplacedHeightSource::land_heights(int level, const Region& region, GridView<float> out) const {
    if (follows_dem(level) && dem_blender_->copy_if_inside(level, region, out)) return;
    if (level == 0) {
        root_level(region, out);
    } else {
        const Region parent_nodes = relief::parent_region(region);
        PaddedGrid<float> parent(parent_nodes.width, parent_nodes.height);
        // The land is submerged only once: at the requested level, or at the DEM's level if the request is
        // finer.
        if (follows_dem(level)) {
            land_heights(level - 1, parent_nodes, parent.view());
        } else {
            heights(level - 1, parent_nodes, parent.view(), Reuse::unlikely);
        }
        relief::refine(steps_[level], parent.view(), region, out);
    }
    if (follows_dem(level)) dem_blender_->blend_new_nodes(level, region, out);
}

void DisplacedHeightSource::root_level(const Region& region, GridView<float> out) const {
    for (int row = 0; row < out.height; ++row) {
        for (int column = 0; column < out.width; ++column) {
            out(column, row) =
                root_height(params_, steps_[0].random.uniform(region.x + column, region.z + row));
        }
    }
}

bool DisplacedHeightSource::follows_dem(int level) const {
    return dem_blender_ && level <= dem_blender_->dem_level();
}

}  // namespace tafoni::terrain
