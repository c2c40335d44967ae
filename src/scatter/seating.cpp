// Beds stones in the mesh that is shown.
#include <tafoni/scatter/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "geometry/boundary.h"
#include "scatter/world.h"
#include "terrain/sampler.h"

#include <map>
#include <utility>

namespace tafoni {
namespace {

/// Stones are seated in squares of so many cells.
constexpr int block_cells = 256;

/// The triangles of a window's mesh. Places are rounded alike in every window of its spacing.
class WindowMesh {
public:
    explicit WindowMesh(const Window& window) : window_(window) {
        for (int axis = 0; axis < 2; ++axis) {
            const terrain::Place first =
                terrain::Axis(window.origin[axis], window.spacing, window.spacing)[0];
            first_[axis] = static_cast<double>(first.node);
            phase_[axis] = first.share;
        }
    }

    [[nodiscard]] double spacing() const { return window_.spacing; }

    /// The cell that holds a position, and how far across it that lies.
    [[nodiscard]] std::pair<glm::ivec2, glm::dvec2> locate(const glm::dvec3& position) const {
        const glm::dvec2 at = glm::dvec2(position.x, position.z) / window_.spacing - phase_;
        return {glm::floor(at) - first_, at - glm::floor(at)};
    }

    /// Its samples over some cells, which may lie outside it.
    [[nodiscard]] Window part(const glm::ivec2& first, const glm::ivec2& last) const {
        return {(first_ + glm::dvec2(first) + phase_) * window_.spacing, window_.spacing,
                last.x - first.x + 2, last.y - first.y + 2};
    }

private:
    Window window_;
    glm::dvec2 first_;
    glm::dvec2 phase_;
};

/// The ground of a mesh over some cells.
auto ground_over(const Terrain& terrain, const WindowMesh& mesh, const glm::ivec2& first,
                 const glm::ivec2& last, const Context& context) {
    return [&mesh, first,
            heights = terrain.heights(mesh.part(first, last), context).heights](const glm::dvec3& position) {
        const auto [cell, share] = mesh.locate(position);
        return scatter::on_triangles(cell - first, share, heights);
    };
}

void seat_block(const Scatter& scatter, std::vector<Stone*> stones, const Terrain& terrain,
                const WindowMesh& mesh, const Context& context) {
    const auto seat = [&](Stone& stone, const auto& ground) {
        stone.transform.translation.y =
            scatter::bedded_height(scatter.world().kit.feet(stone.model), stone.transform, {0, 1, 0}, ground);
    };
    const auto under_one_foot = [&](const glm::dvec3& foot) {
        const glm::ivec2 cell = mesh.locate(foot).first;
        return ground_over(terrain, mesh, cell, cell, context)(foot);
    };
    glm::ivec2 first(std::numeric_limits<int>::max());
    glm::ivec2 last(std::numeric_limits<int>::lowest());
    for (Stone*& stone : stones) {
        const double reach = 1.5 * stone->transform.scale;
        if (reach > block_cells * mesh.spacing()) {
            seat(*std::exchange(stone, nullptr), under_one_foot);
            continue;
        }
        first = glm::min(first, mesh.locate(stone->transform.translation - reach).first);
        last = glm::max(last, mesh.locate(stone->transform.translation + reach).first);
    }
    std::erase(stones, nullptr);
    if (stones.empty()) return;
    const auto ground = ground_over(terrain, mesh, first, last, context);
    for (Stone* stone : stones) seat(*stone, ground);
}

/// The triangles as seen from above.
Boundary<Face> plan_of(const Mesh& ground) {
    std::vector<Face> faces = facets_of(ground);
    for (Face& face : faces) {
        for (glm::dvec3& corner : face) corner.y = 0;
    }
    return Boundary<Face>(std::move(faces));
}

/// NaN beside the mesh.
double height_on(const Mesh& ground, const Boundary<Face>& plan, const glm::dvec3& position) {
    constexpr double rounding = 1e-6;
    const glm::dvec3 place = {position.x, 0, position.z};
    const auto [facet, distance] = plan.nearest(place, rounding);
    if (distance >= rounding) return NAN;
    const glm::dvec3 normal = area_normal(ground, ground.triangles[facet]);
    return glm::dot(glm::dvec3(ground.positions[ground.triangles[facet][0]]) - place, normal) / normal.y;
}

}  // namespace

void seat_on_window(const Scatter& scatter, std::span<Stone> stones, const Terrain& terrain,
                    const Window& window, const Context& context) {
    const StandardFloatMode mode;
    terrain::check_window(window);
    const WindowMesh mesh(window);
    std::map<std::pair<int, int>, std::vector<Stone*>> blocks;
    for (Stone& stone : stones) {
        const glm::ivec2 block = mesh.locate(stone.transform.translation).first / block_cells;
        blocks[{block.y, block.x}].push_back(&stone);
    }
    std::vector<const std::vector<Stone*>*> tasks;
    tasks.reserve(blocks.size());
    for (const auto& [block, own] : blocks) tasks.push_back(&own);
    const Context own = alone(context);
    parallel_for(context, tasks.size(),
                 [&](std::size_t index) { seat_block(scatter, *tasks[index], terrain, mesh, own); });
}

void seat_on_mesh(const Scatter& scatter, std::span<Stone> stones, const Mesh& ground,
                  const glm::dvec3& origin, const Context& context) {
    const StandardFloatMode mode;
    const Boundary<Face> plan = plan_of(ground);
    const auto height_at = [&](const glm::dvec3& foot) {
        return origin.y + height_on(ground, plan, foot - origin);
    };
    parallel_for(context, stones.size(), [&](std::size_t index) {
        Transform& transform = stones[index].transform;
        const double height = scatter::bedded_height(scatter.world().kit.feet(stones[index].model), transform,
                                                     {0, 1, 0}, height_at);
        if (!std::isnan(height)) transform.translation.y = height;
    });
}

}  // namespace tafoni
