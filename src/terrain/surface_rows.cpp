#include "terrain/surface_rows.h"

#include "terrain/water_sampling.h"

#include <vector>

namespace tafoni::terrain {

void read_surface_rows(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                       const SurfaceRowReader& reader) {
    // Slope and curvature need a border of one sample.
    const GroundAndWater sampled =
        read_ground_and_water(sampler, {block.column - 1, block.row - 1, block.width + 2, block.height + 2});
    const GridView<const float> ground = sampled.heights.view().part(1, 1, block.width, block.height);
    Grid<relief::LocalClimate> climates = world.climate->read(sampler, block, ground);
    // Bare pads (flat areas that the user asked to have cleared) get no rainfall, which removes plants and
    // snow.
    world.landmarks.for_each_sample(ground, sampler.positions_in(block),
                                    [&](int column, int row, const Landmarks::Sample& sample) {
                                        climates(column, row).rainfall *= 1 - sample.bareness;
                                    });
    const double soil = world.params.method == TerrainMethod::eroded ? world.params.soil : 0;
    const relief::BiomeSampler biome_sampler(world.bedrock, sampler.spacing(), soil);
    const auto sea_level = static_cast<float>(world.params.sea_level);

    std::vector<relief::BiomeSample> samples(block.width);
    std::vector<float> surface(block.width);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const auto height = [&](int east, int south) {
                return sampled.heights(column + 1 + east, row + 1 + south);
            };
            const WaterSample& water = sampled.water(column + 1, row + 1);
            surface[column] = relief::visible_height(height(0, 0), water);
            const relief::Topography shape = {
                .altitude = height(0, 0) - sea_level,
                .eastward = height(1, 0) - height(-1, 0),
                .southward = height(0, 1) - height(0, -1),
                .negative_laplacian =
                    4 * height(0, 0) - height(1, 0) - height(-1, 0) - height(0, 1) - height(0, -1),
                .depth = surface[column] - height(0, 0)};
            samples[column] = biome_sampler.sample(shape, water, climates(column, row));
        }
        reader(row, samples, surface);
    }
}

}  // namespace tafoni::terrain
