// `seat_on_window`: sets the heights of stones so that they rest on the triangle mesh of a terrain window (a
// regular grid of samples). It is here and not in `scatter` because it must round positions exactly as
// terrain's sampler does.
#include <tafoni/scatter/layers.h>

#include "core/work.h"
#include "platform/float_mode.h"
#include "scatter/world.h"
#include "terrain/sampler.h"

#include <limits>
#include <map>
#include <utility>

namespace tafoni {
namespace {

/// Stones are seated in parallel, in square blocks of this many cells a side.
constexpr int seating_block_cells = 256;

/// Maps world positions to the cells of a window's mesh. Cells are counted from the world's origin first, so
/// that overlapping windows with one spacing round a position in the same way.
class WindowMeshGrid {
public:
    explicit WindowMeshGrid(const Window& window) : window_(window) {
        for (int axis = 0; axis < 2; ++axis) {
            const terrain::AxisPosition first =
                terrain::SampleAxis(window.origin[axis], window.spacing, window.spacing)[0];
            origin_samples_[axis] = static_cast<double>(first.node);
            origin_fraction_[axis] = first.fraction;
        }
    }

    [[nodiscard]] double spacing() const { return window_.spacing; }

    /// The cell that holds a position, and the position's fractional offset in that cell.
    [[nodiscard]] std::pair<glm::ivec2, glm::dvec2> locate(const glm::dvec3& position) const {
        const glm::dvec2 in_cells = glm::dvec2(position.x, position.z) / window_.spacing - origin_fraction_;
        return {glm::floor(in_cells) - origin_samples_, in_cells - glm::floor(in_cells)};
    }

    /// The samples around the cells from `first` to `last`, which may lie outside the window.
    [[nodiscard]] Window sub_window(const glm::ivec2& first, const glm::ivec2& last) const {
        return {(origin_samples_ + glm::dvec2(first) + origin_fraction_) * window_.spacing, window_.spacing,
                last.x - first.x + 2, last.y - first.y + 2};
    }

private:
    Window window_;
    glm::dvec2 origin_samples_;   ///< The first sample's X and Z, in whole samples from the world's origin.
    glm::dvec2 origin_fraction_;  ///< The fraction of a sample that remains.
};

/// A function from a position to the mesh's height, valid over the cells from `first` to `last`.
auto window_height_function(const Terrain& terrain, const WindowMeshGrid& mesh_grid, const glm::ivec2& first,
                            const glm::ivec2& last, const Context& context) {
    return [&mesh_grid, first, heights = terrain.heights(mesh_grid.sub_window(first, last), context).heights](
               const glm::dvec3& position) {
        const auto [cell, t] = mesh_grid.locate(position);
        return scatter::interpolate_triangles(cell - first, t, heights);
    };
}

/// Seats a group of nearby stones, reading the heights under them all at once. A stone rests on its model's
/// contact points.
void seat_block(const Scatter& scatter, std::vector<Stone*> stones, const Terrain& terrain,
                const WindowMeshGrid& mesh_grid, const Context& context) {
    const auto seat = [&](Stone& stone, const auto& ground) {
        stone.transform.translation.y = scatter::seated_height(
            scatter.world().model_set.contact_points(stone.model), stone.transform, {0, 1, 0}, ground);
    };
    const auto height_under_contact = [&](const glm::dvec3& contact) {
        const glm::ivec2 cell = mesh_grid.locate(contact).first;
        return window_height_function(terrain, mesh_grid, cell, cell, context)(contact);
    };
    // The bounds of the cells under the stones.
    glm::ivec2 first(std::numeric_limits<int>::max());
    glm::ivec2 last(std::numeric_limits<int>::lowest());
    for (Stone*& stone : stones) {
        // A bound on how far the stone extends from its centre. Its scale is half of its size.
        const double radius = 1.5 * stone->transform.scale;
        // The heights under a huge stone would be too many to read. It is seated at once, from only the cells
        // under its contact points, and removed from the list.
        if (radius > seating_block_cells * mesh_grid.spacing()) {
            seat(*std::exchange(stone, nullptr), height_under_contact);
            continue;
        }
        first = glm::min(first, mesh_grid.locate(stone->transform.translation - radius).first);
        last = glm::max(last, mesh_grid.locate(stone->transform.translation + radius).first);
    }
    std::erase(stones, nullptr);
    if (stones.empty()) return;
    const auto ground = window_height_function(terrain, mesh_grid, first, last, context);
    for (Stone* stone : stones) seat(*stone, ground);
}

}  // namespace

void seat_on_window(const Scatter& scatter, std::span<Stone> stones, const Terrain& terrain,
                    const Window& window, const Context& context) {
    const StandardFloatMode mode;
    terrain::check_window(window);
    const WindowMeshGrid mesh_grid(window);
    std::map<std::pair<int, int>, std::vector<Stone*>> blocks;
    for (Stone& stone : stones) {
        const glm::ivec2 block = mesh_grid.locate(stone.transform.translation).first / seating_block_cells;
        blocks[{block.y, block.x}].push_back(&stone);
    }
    std::vector<const std::vector<Stone*>*> tasks;
    tasks.reserve(blocks.size());
    for (const auto& [block, block_stones] : blocks) tasks.push_back(&block_stones);
    // The blocks already run in parallel, so each reads its heights on a single thread.
    const Context single_threaded = alone(context);
    parallel_for(context, tasks.size(), [&](std::size_t index) {
        seat_block(scatter, *tasks[index], terrain, mesh_grid, single_threaded);
    });
}

}  // namespace tafoni
