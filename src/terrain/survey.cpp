// A terrain as something to scatter on.
#include "core/float_mode.h"
#include "geometry/grid_mesh.h"
#include "terrain/sites.h"

namespace tafoni {

Grid<Habitat> Terrain::survey(const SurveyGrid& grid) const {
    const StandardFloatMode mode;
    const Window window = {{grid.corner.x, grid.corner.z}, grid.spacing, grid.side, grid.side};
    const terrain::WindowSampler sampler = world_->sampler(window);
    Grid<Habitat> found(grid.side, grid.side);
    // The border shapes the normals.
    Grid<float> bordered(grid.side + 2, grid.side + 2);
    const auto read_row = [&](int row, std::span<const relief::Site> sites, std::span<const float> surface) {
        for (int i = 0; i < bordered.width(); ++i) bordered(i, row) = surface[i] - sites[i].depth;
        if (row == 0 || row > grid.side) return;
        for (int i = 0; i < grid.side; ++i) found(i, row - 1) = relief::habitat_of(sites[i + 1]);
    };
    terrain::read_sites(*world_, sampler, {-1, -1, bordered.width(), bordered.height()}, read_row);
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column) {
            found(column, row).ground = {bordered(column + 1, row + 1),
                                         node_normal(bordered.view(), column + 1, row + 1, grid.spacing)};
        }
    }
    return found;
}

std::vector<std::string> Terrain::biomes() const {
    return relief::biome_names();
}

bool Terrain::is_reserved(const glm::dvec3& position, double radius) const {
    const StandardFloatMode mode;
    return world_->landmarks.any_within({position.x, position.z}, radius);
}

}  // namespace tafoni
