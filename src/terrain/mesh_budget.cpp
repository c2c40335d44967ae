#include "terrain/mesh_budget.h"

#include "core/work.h"
#include "geometry/adaptive_mesh.h"
#include "geometry/grid_mesh.h"
#include "terrain/world.h"

#include <fmt/core.h>

#include <numeric>

namespace tafoni::terrain {
namespace {

/// The count of vertices is estimated from so many squares each way, of so many cells.
constexpr int probes_across = 6;
constexpr int probe_cells = 48;
/// A smaller window is meshed about as quickly as it is probed.
constexpr double least_probed_samples = 1e6;
/// An estimate may be this much too high, so what it leaves in doubt is tried.
constexpr double estimate_margin = 1.15;

double samples_of(const Window& window) {
    return static_cast<double>(window.width) * window.height;
}

/// The heights of the ground and of its water.
double level_bytes(const Window& window) {
    return 2 * sizeof(float) * samples_of(window);
}

double estimated_vertices(const WindowSampler& sampler, const Window& window, double max_error,
                          const Context& context) {
    const Extent<int> cells = {std::min(probe_cells, window.width - 1),
                               std::min(probe_cells, window.height - 1)};
    const auto start = [](std::size_t index, int room) {
        return static_cast<int>((2 * index + 1) * room / (2 * probes_across));
    };
    std::vector<double> counts(std::size_t{probes_across} * probes_across);
    parallel_stage(context, "sizing the mesh", counts.size(), 2 * probes_across, [&](std::size_t i) {
        Grid<float> heights(cells.width + 1, cells.height + 1);
        sampler.read(start(i % probes_across, window.width - heights.width()),
                     start(i / probes_across, window.height - heights.height()), heights.view());
        counts[i] = adaptive_vertices(heights.view(), max_error);
    });
    const double probed = static_cast<double>(counts.size()) * cells.width * cells.height;
    return std::accumulate(counts.begin(), counts.end(), 0.0) / probed * samples_of(window);
}

}  // namespace

double bytes_beside_mesh(const Terrain& terrain, const Window& window, const Window& texture) {
    return terrain.world().bytes() + level_bytes(window) + sizeof(Pixel) * samples_of(texture);
}

void require_mesh_memory(const Terrain& terrain, const Window& window, const Window& texture,
                         double max_error, const Context& context) {
    const double held = bytes_beside_mesh(terrain, window, texture);
    // The heights are freed before a writer copies the mesh.
    const double mesh =
        max_error > 0 ? 0 : grid_mesh_bytes({window.width, window.height}) - level_bytes(window);
    require_memory(context, held + mesh,
                   fmt::format("A mesh of {} x {} vertices", window.width, window.height));
    const double most_vertices = (static_cast<double>(context.memory_budget) - held) / adaptive_vertex_bytes;
    if (max_error == 0 || samples_of(window) < std::max(least_probed_samples, most_vertices)) return;
    const double vertices = estimated_vertices(terrain.world().sampler(window), window, max_error, context);
    if (vertices > estimate_margin * most_vertices) require_adaptive_memory(vertices, held, context);
}

}  // namespace tafoni::terrain
