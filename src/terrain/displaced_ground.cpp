#include "terrain/displaced_ground.h"

#include "asset/padded_grid.h"
#include "relief/land.h"
#include "terrain/amplitudes.h"

#include <algorithm>

namespace tafoni::terrain {

DisplacedGround::DisplacedGround(const TerrainParams& params, const Lattice& lattice) : params_(params) {
    const Random random(params.seed);
    const relief::Interpolation interpolation = params.method == TerrainMethod::classic
                                                    ? relief::Interpolation::bilinear
                                                    : relief::Interpolation::four_point;
    for (const relief::Amplitude& amplitude : level_amplitudes(params, lattice)) {
        steps_.push_back({interpolation, amplitude, random.fork("offsets", std::ssize(steps_))});
    }
    if (params.elevation.value) surroundings_.emplace(params, lattice);
}

void DisplacedGround::heights(int level, const Region& region, GridView<float> out, Reuse /*reuse*/) const {
    land(level, region, out);
    if (follows_grid(level)) surroundings_->sink(level, region, out);
}

Waters DisplacedGround::waters(int level, const Region& region, Reuse reuse) const {
    Waters waters(region);
    heights(level, region, waters.ground.view(), reuse);
    const auto sea_level = static_cast<float>(params_.sea_level);
    std::ranges::transform(waters.ground, waters.kind.begin(), [sea_level](float ground) {
        return ground <= sea_level ? relief::sea : relief::dry;
    });
    std::ranges::transform(waters.ground, waters.surface.begin(),
                           [sea_level](float ground) { return std::max(ground, sea_level); });
    std::ranges::fill(waters.area, 0.0F);
    std::ranges::fill(waters.firmness, 1.0F);
    std::ranges::fill(waters.thread, 0.0F);
    return waters;
}

void DisplacedGround::land(int level, const Region& region, GridView<float> out) const {
    if (follows_grid(level) && surroundings_->copy_if_inside(level, region, out)) return;
    if (level == 0) {
        root(region, out);
    } else {
        const Region above = relief::parent_region(region);
        PaddedGrid<float> parent(above.width, above.height);
        // The sea goes in once, under the levels that are finer than the grid.
        if (follows_grid(level)) {
            land(level - 1, above, parent.view());
        } else {
            heights(level - 1, above, parent.view(), Reuse::unlikely);
        }
        relief::refine(steps_[level], parent.view(), region, out);
    }
    if (follows_grid(level)) surroundings_->blend(level, region, out);
}

void DisplacedGround::root(const Region& region, GridView<float> out) const {
    for (int row = 0; row < out.height; ++row) {
        for (int column = 0; column < out.width; ++column) {
            out(column, row) =
                root_height(params_, steps_[0].random.uniform(region.x + column, region.z + row));
        }
    }
}

bool DisplacedGround::follows_grid(int level) const {
    return surroundings_ && level <= surroundings_->grid_level();
}

}  // namespace tafoni::terrain
