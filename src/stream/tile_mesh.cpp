#include "stream/tile_mesh.h"

#include "asset/tile_look.h"
#include "core/fail.h"
#include "core/float_mode.h"
#include "stream/tile_stones.h"

namespace tafoni::stream {
namespace {

constexpr int mesh_side = mesh_cells + 1;

/// Of the cell at a column and row, or of the last one before it.
template <class Vertex>
glm::dvec3 normal_of(const Vertex& vertex, int column, int row) {
    column = std::min(column, mesh_cells - 1);
    row = std::min(row, mesh_cells - 1);
    return glm::normalize(glm::cross(glm::dvec3(vertex(column + 1, row + 1) - vertex(column, row)),
                                     glm::dvec3(vertex(column + 1, row) - vertex(column, row + 1))));
}

/// Places the vertices of one tile's mesh.
class Placer {
public:
    Placer(const Surface& surface, const TileKey& key, const TileLook& look)
        : look_(look), datum_(surface.datum()), key_(key), spacing_(surface.spacing(key.level)) {}

    [[nodiscard]] float height(int column, int row) const {
        return look_.heights(stride * column, stride * row);
    }

    [[nodiscard]] glm::dvec3 at(int column, int row, double above_datum) const {
        const std::int64_t x = std::int64_t{stride} * column;
        const std::int64_t z = std::int64_t{stride} * row;
        if (datum_.is_sphere())
            return look_.verticals(stride * column, stride * row) * (datum_.radius + above_datum);
        return {static_cast<double>(key_.x * tile_cells + x) * spacing_, above_datum,
                static_cast<double>(key_.z * tile_cells + z) * spacing_};
    }

    [[nodiscard]] glm::dvec3 vertex(int column, int row) const {
        return at(column, row, height(column, row));
    }

    /// Between a piece's triangles and all its samples.
    [[nodiscard]] Difference hidden_detail(const glm::ivec2& first) const {
        const Grid<float>& heights = look_.heights;
        const auto sag =
            static_cast<float>(datum_.is_sphere() ? spacing_ * spacing_ / (2 * datum_.radius) : 0);
        Difference most;
        for (int row = stride * first.y; row <= stride * (first.y + piece_cells); ++row) {
            for (int column = stride * first.x; column <= stride * (first.x + piece_cells); ++column) {
                const glm::ivec2 odd = {column & 1, row & 1};
                const float ends =
                    heights(column + odd.x, row - odd.y) + heights(column - odd.x, row + odd.y);
                const float shift = std::abs(heights(column, row) - ends / 2) + sag;
                if (shift <= most.error) continue;
                const glm::dvec3 normal =
                    normal_of([this](int x, int z) { return vertex(x, z); }, column / stride, row / stride);
                const glm::dvec3 up = datum_.is_sphere() ? look_.verticals(column, row) : glm::dvec3(0, 1, 0);
                most = {std::max(most.shift, shift),
                        std::max(most.error, shift * static_cast<float>(glm::dot(normal, up)))};
            }
        }
        return most;
    }

private:
    const TileLook& look_;
    Datum datum_;
    TileKey key_;
    double spacing_;
};

void check(const TileLook& look, const Datum& datum) {
    const auto is_whole = [](const auto& grid) {
        return grid.width() == tile_samples && grid.height() == tile_samples;
    };
    if (!is_whole(look.heights) || !is_whole(look.color) || !is_whole(look.normals) ||
        (datum.is_sphere() && !is_whole(look.verticals)) ||
        (look.depths.size() > 0 && !is_whole(look.depths))) {
        fail(ErrorKind::bad_value,
             "The surface's look has a grid of the wrong size. Give each {0} x {0} samples.", tile_samples);
    }
}

/// A vertex lies on one of the parent's, or in the middle of an edge. A cell's diagonal runs from its last
/// column in the first row to its first column in the last.
Grid<glm::vec3> targets_on(const TileMesh& parent, const TileMesh& tile) {
    const glm::ivec2 quarter = glm::ivec2(tile.key.x & 1, tile.key.z & 1) * (mesh_cells / 2);
    const glm::dvec3 offset = parent.origin - tile.origin;
    const auto coarse = [&](int column, int row) {
        return glm::dvec3(parent.positions(quarter.x + column / 2, quarter.y + row / 2));
    };
    Grid<glm::vec3> targets(mesh_side, mesh_side);
    for (int row = 0; row < mesh_side; ++row) {
        for (int column = 0; column < mesh_side; ++column)
            targets(column, row) = (coarse(column + 1, row) + coarse(column, row + 1)) * 0.5 + offset;
    }
    return targets;
}

PieceShape shape_of(const TileMesh& tile, const Placer& placer, const glm::ivec2& first) {
    glm::vec3 low(INFINITY);
    glm::vec3 high(-INFINITY);
    float top = -INFINITY;
    Difference most;
    for (int row = first.y; row <= first.y + piece_cells; ++row) {
        for (int column = first.x; column <= first.x + piece_cells; ++column) {
            const glm::vec3& position = tile.positions(column, row);
            const glm::vec3& target = tile.targets(column, row);
            low = glm::min(low, glm::min(position, target));
            high = glm::max(high, glm::max(position, target));
            top = std::max(top, placer.height(column, row));
            const float shift = glm::distance(position, target);
            if (shift <= most.error) continue;
            const glm::vec3 normal = normal_of(tile.targets, column, row);
            most = {std::max(most.shift, shift),
                    std::max(most.error, std::abs(glm::dot(position - target, normal)))};
        }
    }
    return {{tile.origin + glm::dvec3(low), tile.origin + glm::dvec3(high)},
            top,
            most,
            placer.hidden_detail(first)};
}

void measure(MeasuredTile& tile, const Placer& placer) {
    tile.shapes = {tile_pieces, tile_pieces};
    tile.anchors = {tile_pieces + 1, tile_pieces + 1};
    for (int row = 0; row <= tile_pieces; ++row) {
        for (int column = 0; column <= tile_pieces; ++column) {
            const glm::ivec2 first = glm::ivec2(column, row) * piece_cells;
            tile.anchors(column, row) = placer.at(first.x, first.y, 0);
            if (row < tile_pieces && column < tile_pieces)
                tile.shapes(column, row) = shape_of(tile, placer, first);
        }
    }
}

}  // namespace

MeasuredTile make_tile(const TileSource& source, const TileKey& key, const TileMesh* parent) {
    const StandardFloatMode mode;
    const Surface& surface = *source.surface;
    TileLook look = surface.look(key);
    check(look, surface.datum());
    const Placer placer(surface, key, look);
    MeasuredTile tile = {{key, placer.vertex(mesh_cells / 2, mesh_cells / 2), {mesh_side, mesh_side}}};
    for (int row = 0; row < mesh_side; ++row) {
        for (int column = 0; column < mesh_side; ++column)
            tile.positions(column, row) = placer.vertex(column, row) - tile.origin;
    }
    tile.targets = parent ? targets_on(*parent, tile) : tile.positions;
    tile.lowest = std::ranges::min(look.heights);
    measure(tile, placer);
    if (source.scatter) add_stones(*source.scatter, look, parent, tile);
    tile.color = std::move(look.color);
    tile.normals = std::move(look.normals);
    return tile;
}

}  // namespace tafoni::stream
