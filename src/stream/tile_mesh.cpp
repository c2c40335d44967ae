#include "stream/tile_mesh.h"

#include "asset/tile_look.h"
#include "core/fail.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"
#include "stream/tile_stones.h"
#include "stream/tile_water.h"

#include <cassert>

namespace tafoni::stream {
namespace {

constexpr int mesh_side = mesh_cells + 1;

/// The normal of the mesh cell at a column and row, both clamped to the last cell.
template <class Vertex>
glm::dvec3 cell_normal(const Vertex& vertex, int column, int row) {
    column = std::min(column, mesh_cells - 1);
    row = std::min(row, mesh_cells - 1);
    return math::normalize(math::cross(glm::dvec3(vertex(column + 1, row + 1) - vertex(column, row)),
                                       glm::dvec3(vertex(column + 1, row) - vertex(column, row + 1))));
}

/// Gives the world positions of one tile's vertices, by their column and row in the mesh. A `TileLook` holds
/// the tile's grids of samples: heights, colours, normals and, on a sphere, unit vectors up (`verticals`).
class VertexSource {
public:
    VertexSource(const Surface& surface, const TileKey& key, const TileLook& samples)
        : samples_(samples), datum_(surface.datum()), key_(key), spacing_(surface.spacing(key.level)) {}

    [[nodiscard]] float height(int column, int row) const {
        return samples_.heights(vertex_stride * column, vertex_stride * row);
    }

    [[nodiscard]] glm::dvec3 at(int column, int row, double above_datum) const {
        const std::int64_t x = std::int64_t{vertex_stride} * column;
        const std::int64_t z = std::int64_t{vertex_stride} * row;
        if (datum_.is_sphere())
            return samples_.verticals(vertex_stride * column, vertex_stride * row) *
                   (datum_.radius + above_datum);
        return {static_cast<double>(key_.x * tile_cells + x) * spacing_, above_datum,
                static_cast<double>(key_.z * tile_cells + z) * spacing_};
    }

    [[nodiscard]] glm::dvec3 vertex(int column, int row) const {
        return at(column, row, height(column, row));
    }

    /// The difference between a piece's triangles and the height samples that they skip. `first` is the
    /// piece's first vertex.
    [[nodiscard]] LodDifference estimate_child_difference(const glm::ivec2& first) const {
        const Grid<float>& heights = samples_.heights;
        // On a sphere, the middle of an edge lies this far below the arc.
        const auto sag =
            static_cast<float>(datum_.is_sphere() ? spacing_ * spacing_ / (2 * datum_.radius) : 0);
        LodDifference max_difference;
        for (int row = vertex_stride * first.y; row <= vertex_stride * (first.y + piece_cells); ++row) {
            for (int column = vertex_stride * first.x; column <= vertex_stride * (first.x + piece_cells);
                 ++column) {
                // A sample with an odd column or row lies at the midpoint of a mesh edge (a diagonal, if both
                // are odd). The mesh's height there is the mean of the edge's two ends. For a sample that is
                // a vertex, both ends are the sample itself.
                const glm::ivec2 odd = {column & 1, row & 1};
                const float end_height_sum =
                    heights(column + odd.x, row - odd.y) + heights(column - odd.x, row + odd.y);
                const float shift = std::abs(heights(column, row) - end_height_sum / 2) + sag;
                // The error is at most the shift, so this sample can raise neither maximum.
                if (shift <= max_difference.error) continue;
                const glm::dvec3 normal = cell_normal([this](int x, int z) { return vertex(x, z); },
                                                      column / vertex_stride, row / vertex_stride);
                const glm::dvec3 up =
                    datum_.is_sphere() ? samples_.verticals(column, row) : glm::dvec3(0, 1, 0);
                max_difference = {
                    std::max(max_difference.shift, shift),
                    std::max(max_difference.error, shift * static_cast<float>(math::dot(normal, up)))};
            }
        }
        return max_difference;
    }

private:
    const TileLook& samples_;
    Datum datum_;
    TileKey key_;
    double spacing_;
};

void check_tile_look(const TileLook& samples, const Datum& datum) {
    const auto has_tile_size = [](const auto& grid) {
        return grid.width() == tile_samples && grid.height() == tile_samples;
    };
    if (!has_tile_size(samples.heights) || !has_tile_size(samples.color) || !has_tile_size(samples.normals) ||
        (datum.is_sphere() && !has_tile_size(samples.verticals)) ||
        (samples.depths.size() > 0 && !has_tile_size(samples.depths))) {
        fail(ErrorKind::bad_value,
             "The surface's look has a grid of the wrong size. Give each {0} x {0} samples.", tile_samples);
    }
    if (const Grid<MaterialWeights>& materials = samples.materials;
        materials.size() > 0 && (materials.width() != mesh_side || materials.height() != mesh_side))
        fail(ErrorKind::bad_value, "The surface's materials are of the wrong size. Give {0} x {0}.",
             mesh_side);
}

/// Each vertex's position on the parent's mesh: a parent vertex, or the midpoint of a parent edge. The
/// diagonal of cell (c, r) runs from vertex (c + 1, r) to (c, r + 1).
Grid<glm::vec3> morph_targets(const TileMesh& parent, const TileMesh& tile) {
    // The parent's vertex at which this tile starts.
    const glm::ivec2 quadrant = glm::ivec2(tile.key.x & 1, tile.key.z & 1) * (mesh_cells / 2);
    const glm::dvec3 offset = parent.origin - tile.origin;
    const auto parent_vertex = [&](int column, int row) {
        return glm::dvec3(parent.positions(quadrant.x + column / 2, quadrant.y + row / 2));
    };
    Grid<glm::vec3> targets(mesh_side, mesh_side);
    // Halving rounds down, so the two `parent_vertex` terms are one parent vertex where column and row are
    // even, and otherwise the ends of an edge.
    for (int row = 0; row < mesh_side; ++row) {
        for (int column = 0; column < mesh_side; ++column)
            targets(column, row) =
                (parent_vertex(column + 1, row) + parent_vertex(column, row + 1)) * 0.5 + offset;
    }
    return targets;
}

PieceMetrics measure_piece(const TileMesh& tile, const VertexSource& vertices, const glm::ivec2& first) {
    glm::vec3 low(INFINITY);
    glm::vec3 high(-INFINITY);
    float max_height = -INFINITY;
    LodDifference max_difference;
    for (int row = first.y; row <= first.y + piece_cells; ++row) {
        for (int column = first.x; column <= first.x + piece_cells; ++column) {
            const glm::vec3& position = tile.positions(column, row);
            const glm::vec3& target = tile.targets(column, row);
            low = glm::min(low, glm::min(position, target));
            high = glm::max(high, glm::max(position, target));
            max_height = std::max(max_height, vertices.height(column, row));
            const float shift = math::distance(position, target);
            if (shift <= max_difference.error) continue;
            const glm::vec3 normal = cell_normal(tile.targets, column, row);
            max_difference = {std::max(max_difference.shift, shift),
                              std::max(max_difference.error, std::abs(math::dot(position - target, normal)))};
        }
    }
    return {{tile.origin + glm::dvec3(low), tile.origin + glm::dvec3(high)},
            max_height,
            max_difference,
            vertices.estimate_child_difference(first)};
}

void measure_tile(MeasuredTile& tile, const VertexSource& vertices) {
    tile.piece_metrics = {tile_pieces, tile_pieces};
    tile.datum_corners = {tile_pieces + 1, tile_pieces + 1};
    for (int row = 0; row <= tile_pieces; ++row) {
        for (int column = 0; column <= tile_pieces; ++column) {
            const glm::ivec2 first = glm::ivec2(column, row) * piece_cells;
            tile.datum_corners(column, row) = vertices.at(first.x, first.y, 0);
            if (row < tile_pieces && column < tile_pieces)
                tile.piece_metrics(column, row) = measure_piece(tile, vertices, first);
        }
    }
}

}  // namespace

MeasuredTile make_tile(const TileSource& source, const TileKey& key, const TileMesh* parent) {
    assert(!parent || (parent->key == TileKey{key.level - 1, key.x >> 1, key.z >> 1}));
    const StandardFloatMode mode;
    const Surface& surface = *source.surface;
    TileLook samples = source.has_materials ? surface.look_with_materials(key) : surface.look(key);
    check_tile_look(samples, surface.datum());
    const VertexSource vertices(surface, key, samples);
    // The tile's origin is its centre vertex, and positions are relative to that.
    MeasuredTile tile = {{key, vertices.vertex(mesh_cells / 2, mesh_cells / 2), {mesh_side, mesh_side}}};
    for (int row = 0; row < mesh_side; ++row) {
        for (int column = 0; column < mesh_side; ++column)
            tile.positions(column, row) = vertices.vertex(column, row) - tile.origin;
    }
    tile.targets = parent ? morph_targets(*parent, tile) : tile.positions;
    tile.min_height = std::ranges::min(samples.heights);
    measure_tile(tile, vertices);
    if (source.scatter) add_stones(*source.scatter, samples, parent, tile);
    if (source.has_materials) tile.water = tile_water(samples, tile.positions);
    tile.materials = std::move(samples.materials);
    tile.color = std::move(samples.color);
    tile.normals = std::move(samples.normals);
    return tile;
}

}  // namespace tafoni::stream
