#include "terrain/sites.h"

#include "terrain/wetting.h"

#include <vector>

namespace tafoni::terrain {

void read_sites(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                const SiteReader& reader) {
    const WetGround wet =
        read_wet_ground(sampler, {block.column - 1, block.row - 1, block.width + 2, block.height + 2});
    const GridView<const float> ground = wet.heights.view().part(1, 1, block.width, block.height);
    Grid<relief::Setting> settings = world.climate->read(sampler, block, ground);
    // Where no rain falls, nothing grows and no snow lies.
    world.landmarks.for_each_sample(ground, sampler.places_in(block),
                                    [&](int column, int row, const Landmarks::Sample& sample) {
                                        settings(column, row).rainfall *= 1 - sample.bareness;
                                    });
    const relief::Surveyor surveyor(world.bedrock, sampler.spacing());
    const auto sea_level = static_cast<float>(world.params.sea_level);

    std::vector<relief::Site> sites(block.width);
    std::vector<float> surface(block.width);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const auto height = [&](int east, int south) {
                return wet.heights(column + 1 + east, row + 1 + south);
            };
            const Wetness& water = wet.water(column + 1, row + 1);
            surface[column] = relief::visible_height(height(0, 0), water);
            const relief::Lie lie = {
                .altitude = height(0, 0) - sea_level,
                .eastward = height(1, 0) - height(-1, 0),
                .southward = height(0, 1) - height(0, -1),
                .bend = 4 * height(0, 0) - height(1, 0) - height(-1, 0) - height(0, 1) - height(0, -1),
                .depth = surface[column] - height(0, 0)};
            sites[column] = surveyor.site(lie, water, settings(column, row));
        }
        reader(row, sites, surface);
    }
}

}  // namespace tafoni::terrain
