// The isosurface is found by marching tetrahedra, which has no ambiguous cases. Each cell is split into the
// six tetrahedra round its main diagonal (Kuhn's triangulation), so neighbouring cells agree on their shared
// face.
#include "geometry/sparse_volume.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>

namespace tafoni {
namespace {

/// A vertex stays this fraction of its edge away from both nodes, so that no triangle is degenerate.
constexpr float min_crossing = 0.05F;

/// A cell's corners are numbered with a bit for each axis. Each tetrahedron is positively oriented.
constexpr std::array<std::array<int, 4>, 6> cell_tetrahedra = {
    {{0, 1, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 5, 1, 7}, {0, 3, 2, 7}, {0, 6, 4, 7}}};

glm::ivec3 cell_corner_offset(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

class TetrahedronMarcher {
public:
    TetrahedronMarcher(const BrickGrid& grid, std::span<const float> values) : grid_(grid), values_(values) {}

    /// Meshes the cell whose lowest corner is `node`.
    void march(std::uint32_t node) {
        int inside = 0;
        for (int corner = 0; corner < 8; ++corner) {
            nodes_[corner] = grid_.neighbour(node, cell_corner_offset(corner));
            if (nodes_[corner] == BrickGrid::absent) return;
            inside += is_inside(corner) ? 1 : 0;
        }
        if (inside == 0 || inside == 8) return;
        for (const std::array<int, 4>& corners : cell_tetrahedra) cut(corners);
    }

    Mesh finish() && { return std::move(mesh_); }

private:
    [[nodiscard]] bool is_inside(int corner) const { return values_[nodes_[corner]] < 0; }

    void cut(std::array<int, 4> corners) {
        // Move the inside corners to the front. Each swap mirrors the tetrahedron.
        int inside = 0;
        bool is_mirrored = false;
        for (int i = 0; i < 4; ++i) {
            if (!is_inside(corners[i])) continue;
            if (i != inside) is_mirrored = !is_mirrored;
            std::swap(corners[i], corners[inside++]);
        }
        const auto add = [&](Triangle triangle) {
            if (is_mirrored) std::swap(triangle[1], triangle[2]);
            mesh_.triangles.push_back(triangle);
        };
        const auto [a, b, c, d] = corners;
        if (inside == 1) add({vertex_on(a, b), vertex_on(a, c), vertex_on(a, d)});
        if (inside == 3) add({vertex_on(a, d), vertex_on(b, d), vertex_on(c, d)});
        if (inside != 2) return;
        const std::array quad = {vertex_on(a, c), vertex_on(a, d), vertex_on(b, d), vertex_on(b, c)};
        add({quad[0], quad[1], quad[2]});
        add({quad[0], quad[2], quad[3]});
    }

    /// The vertex on the edge between two corners of the cell, made on first use.
    std::uint32_t vertex_on(int one, int other) {
        const std::uint32_t from = nodes_[std::min(one, other)];
        const std::uint32_t to = nodes_[std::max(one, other)];
        const int axes = one ^ other;
        const auto [entry, is_new] =
            vertices_.try_emplace(std::uint64_t{from} * 8 + axes, mesh_.positions.size());
        if (is_new) {
            const float crossing =
                std::clamp(values_[from] / (values_[from] - values_[to]), min_crossing, 1 - min_crossing);
            mesh_.positions.push_back(glm::vec3(grid_.position_of(from)) +
                                      glm::vec3(cell_corner_offset(axes)) * crossing);
        }
        return entry->second;
    }

    const BrickGrid& grid_;
    std::span<const float> values_;
    std::array<std::uint32_t, 8> nodes_{};  ///< At the corners of the current cell.
    std::unordered_map<std::uint64_t, std::uint32_t> vertices_;
    Mesh mesh_;
};

}  // namespace

BrickGrid::BrickGrid(std::vector<glm::ivec3> bricks) : bricks_(std::move(bricks)), around_(bricks_.size()) {
    assert(nodes() < absent);
    std::map<std::array<int, 3>, std::uint32_t> indices;
    for (std::uint32_t i = 0; i < bricks_.size(); ++i)
        indices[{bricks_[i].x, bricks_[i].y, bricks_[i].z}] = i;
    for (std::size_t i = 0; i < bricks_.size(); ++i) {
        for (int side = 0; side < 27; ++side) {
            const glm::ivec3 other = bricks_[i] + glm::ivec3(side % 3, side / 3 % 3, side / 9) - 1;
            const auto found = indices.find({other.x, other.y, other.z});
            around_[i][side] = found == indices.end() ? absent : found->second;
        }
    }
}

Mesh isosurface(const BrickGrid& grid, std::span<const float> values, const Context& context) {
    assert(values.size() == grid.nodes());
    TetrahedronMarcher marcher(grid, values);
    for (std::uint32_t node = 0; node < values.size(); ++node) {
        if (node % BrickGrid::brick_nodes == 0) throw_if_stopped(context);
        marcher.march(node);
    }
    return std::move(marcher).finish();
}

}  // namespace tafoni
