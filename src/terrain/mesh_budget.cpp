#include "terrain/mesh_budget.h"

#include "core/work.h"
#include "geometry/adaptive_mesh.h"
#include "geometry/grid_mesh.h"
#include "terrain/world.h"

#include <fmt/format.h>

#include <cassert>
#include <numeric>

namespace tafoni::terrain {
namespace {

/// An adaptive mesh's vertex count is estimated by meshing a grid of probes_across x probes_across small
/// squares (*probes*), each `probe_cells` cells a side.
constexpr int probes_across = 6;
constexpr int probe_cells = 48;
/// A smaller window is meshed about as quickly as it is probed.
constexpr double min_probed_samples = 1e6;
/// An estimate may be too high by this factor, so borderline meshes are attempted.
constexpr double estimate_margin = 1.15;

double sample_count(const Window& window) {
    return static_cast<double>(window.width) * window.height;
}

/// The memory for the heights of the ground and of the water surface.
double height_grid_bytes(const Window& window) {
    return 2 * sizeof(float) * sample_count(window);
}

double estimated_vertices(const WindowSampler& sampler, const Window& window, double max_error,
                          const Context& context) {
    const Extent<int> cells = {std::min(probe_cells, window.width - 1),
                               std::min(probe_cells, window.height - 1)};
    // Spreads the probes' first samples evenly from 0 to `last_start`.
    const auto probe_start = [](std::size_t index, int last_start) {
        return static_cast<int>((2 * index + 1) * last_start / (2 * probes_across));
    };
    std::vector<double> vertex_counts(std::size_t{probes_across} * probes_across);
    parallel_stage(context, "sizing the mesh", vertex_counts.size(), 2 * probes_across, [&](std::size_t i) {
        Grid<float> heights(cells.width + 1, cells.height + 1);
        sampler.read(probe_start(i % probes_across, window.width - heights.width()),
                     probe_start(i / probes_across, window.height - heights.height()), heights.view());
        vertex_counts[i] = adaptive_vertices(heights.view(), max_error);
    });
    const double probed_cells = static_cast<double>(vertex_counts.size()) * cells.width * cells.height;
    return std::accumulate(vertex_counts.begin(), vertex_counts.end(), 0.0) / probed_cells *
           sample_count(window);
}

}  // namespace

double bytes_beside_mesh(const Terrain& terrain, const Window& window, const Window& texture) {
    return terrain.world().bytes() + height_grid_bytes(window) + sizeof(Pixel) * sample_count(texture);
}

void require_mesh_memory(const Terrain& terrain, const Window& window, const Window& texture,
                         double max_error, const Context& context) {
    assert(max_error >= 0);
    const double other_bytes = bytes_beside_mesh(terrain, window, texture);
    // A full grid's size is known exactly. Its peak comes when a writer copies it, by which time the height
    // grids are freed, so their bytes are subtracted.
    const double grid_mesh_extra_bytes =
        max_error > 0 ? 0 : grid_mesh_bytes({window.width, window.height}) - height_grid_bytes(window);
    require_memory(context, other_bytes + grid_mesh_extra_bytes,
                   fmt::format("A mesh of {} x {} vertices", window.width, window.height));
    // An adaptive mesh is probed only if the window is large, and keeping every sample would not fit.
    const double max_vertices =
        (static_cast<double>(context.memory_budget) - other_bytes) / adaptive_vertex_bytes;
    if (max_error == 0 || sample_count(window) < std::max(min_probed_samples, max_vertices)) return;
    const double vertices = estimated_vertices(terrain.world().sampler(window), window, max_error, context);
    if (vertices > estimate_margin * max_vertices) require_adaptive_memory(vertices, other_bytes, context);
}

}  // namespace tafoni::terrain
