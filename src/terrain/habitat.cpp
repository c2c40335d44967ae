// The members of `Terrain` that the scattering of stones reads: habitats (the ground and its biome at a
// point), biome names, and the ground reserved by landmarks.
#include "geometry/grid_mesh.h"
#include "platform/float_mode.h"
#include "terrain/surface_rows.h"

namespace tafoni {

Grid<Habitat> Terrain::survey(const SurveyGrid& grid) const {
    const StandardFloatMode mode;
    const Window window = {{grid.corner.x, grid.corner.z}, grid.spacing, grid.side, grid.side};
    const terrain::WindowSampler sampler = world_->sampler(window);
    Grid<Habitat> habitats(grid.side, grid.side);
    // Normals need a border of one sample.
    Grid<float> bordered(grid.side + 2, grid.side + 2);
    // `row` counts from the border. `surface` is the height of the ground, or of the water over it.
    const auto read_row = [&](int row, std::span<const relief::BiomeSample> samples,
                              std::span<const float> surface) {
        for (int i = 0; i < bordered.width(); ++i) bordered(i, row) = surface[i] - samples[i].depth;
        if (row == 0 || row > grid.side) return;
        for (int i = 0; i < grid.side; ++i) habitats(i, row - 1) = relief::habitat_of(samples[i + 1]);
    };
    terrain::read_surface_rows(*world_, sampler, {-1, -1, bordered.width(), bordered.height()}, read_row);
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column) {
            habitats(column, row).ground = {bordered(column + 1, row + 1),
                                            node_normal(bordered.view(), column + 1, row + 1, grid.spacing)};
        }
    }
    return habitats;
}

std::vector<std::string> Terrain::biomes() const {
    return relief::biome_names();
}

bool Terrain::is_reserved(const glm::dvec3& position, double radius) const {
    const StandardFloatMode mode;
    return world_->landmarks.is_reserved({position.x, position.z}, radius);
}

}  // namespace tafoni
