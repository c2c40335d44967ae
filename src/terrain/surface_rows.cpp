#include "terrain/surface_rows.h"

#include "terrain/water_sampling.h"

#include <vector>

namespace tafoni::terrain {

void read_surface_rows(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                       const SurfaceRowReader& reader) {
    // Slope and curvature need a border of one sample.
    const GroundAndWater sampled = read_ground_and_water(sampler, block.grown(1));
    read_surface_rows(world, sampler, block, sampled.heights.view(), sampled.water.view(), reader);
}

void read_surface_rows(const Terrain::World& world, const WindowSampler& sampler, const Block& block,
                       GridView<const float> heights, GridView<const WaterSample> waters,
                       const SurfaceRowReader& reader) {
    const GridView<const float> ground = heights.part(1, 1, block.width, block.height);
    Grid<relief::LocalClimate> climates = world.climate->read(sampler, block, ground);
    const Grid<CoverMark> marks =
        world.landmarks.marks({block.width, block.height}, sampler.positions_in(block), sampler.spacing());
    for (std::size_t i = 0; i < marks.size(); ++i) apply_mark(marks.data()[i], climates.data()[i]);
    const double soil = world.params.method == TerrainMethod::eroded ? world.params.soil : 0;
    std::optional<double> snow_line = world.params.snow_line;
    if (snow_line) *snow_line -= world.params.sea_level;
    const relief::BiomeSampler biome_sampler(world.bedrock, sampler.spacing(), soil, snow_line);
    const auto sea_level = static_cast<float>(world.params.sea_level);

    std::vector<relief::BiomeSample> samples(block.width);
    std::vector<float> surface(block.width);
    for (int row = 0; row < block.height; ++row) {
        for (int column = 0; column < block.width; ++column) {
            const auto height = [&](int east, int south) {
                return heights(column + 1 + east, row + 1 + south);
            };
            const WaterSample& water = waters(column + 1, row + 1);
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

relief::BiomeSample typical_sample(const Terrain::World& world) {
    const relief::LocalClimate climate = world.climate->typical();
    return {.temperature = climate.temperature,
            .rainfall = climate.rainfall,
            .bedding = world.bedrock.mean_shade() + climate.stain,
            .wildness = climate.wildness,
            .airless = climate.airless};
}

}  // namespace tafoni::terrain
