#include "stream/tile_stones.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "scatter/world.h"
#include "stream/tile_mesh.h"

#include <cassert>
#include <numeric>

namespace tafoni::stream {
namespace {

/// An inherited stone more than this many samples across is not seated again, since finer ground hardly moves
/// under it.
constexpr double max_reseated_samples = 32;

/// Converts world positions to mesh coordinates (a fractional column and row in a tile's mesh), and gives the
/// ground's height there.
class TileLocator {
public:
    TileLocator(const Surface& surface, const TileLook& samples, const TileKey& key)
        : samples_(samples),
          datum_(surface.datum()),
          key_(key),
          cell_size_(vertex_stride * surface.spacing(key.level)) {}

    /// A mesh vertex, moved onto the datum.
    [[nodiscard]] glm::dvec3 vertex_on_datum(int column, int row) const {
        if (datum_.is_sphere()) return vertical(column, row) * datum_.radius;
        return glm::dvec3(key_.x * mesh_cells + column, 0, key_.z * mesh_cells + row) * cell_size_;
    }

    /// The fractional column and row of a position, which lie outside the mesh if the position does.
    [[nodiscard]] glm::dvec2 locate(const glm::dvec3& position) const {
        if (!datum_.is_sphere())
            return glm::dvec2(position.x, position.z) / cell_size_ -
                   glm::dvec2(key_.x, key_.z) * double{mesh_cells};
        // Newton iteration: each triangle's linear map gives a closer guess, and the containing triangle's is
        // exact.
        constexpr int max_steps = 8;
        const glm::dvec3 direction = math::normalize(position);
        glm::dvec2 mesh_coords(mesh_cells / 2.0);
        for (int step = 0; step < max_steps; ++step) {
            const glm::ivec3 triangle = triangle_at(mesh_coords);
            mesh_coords = locate_from(triangle, direction);
            if (triangle_at(mesh_coords) == triangle) break;
        }
        return mesh_coords;
    }

    /// The Jacobian of column and row with respect to position.
    [[nodiscard]] glm::dmat3x2 jacobian_at(const glm::dvec2& mesh_coords) const {
        if (!datum_.is_sphere()) return {1 / cell_size_, 0, 0, 0, 0, 1 / cell_size_};
        return direction_jacobian(triangle_at(mesh_coords)) / (datum_.radius + height_at(mesh_coords));
    }

    /// The height of the ground, below any water. NaN outside the tile.
    [[nodiscard]] double height_at(const glm::dvec2& mesh_coords) const {
        if (!(std::min(mesh_coords.x, mesh_coords.y) >= 0 &&
              std::max(mesh_coords.x, mesh_coords.y) <= mesh_cells))
            return NAN;
        const glm::ivec2 cell = triangle_at(mesh_coords);
        return scatter::interpolate_triangles(
            cell, mesh_coords - glm::dvec2(cell), [this](int column, int row) {
                return samples_.heights(vertex_stride * column, vertex_stride * row) -
                       (samples_.depths.size() > 0
                            ? samples_.depths(vertex_stride * column, vertex_stride * row)
                            : 0);
            });
    }

private:
    /// The unit vector from the sphere's centre to a mesh vertex.
    [[nodiscard]] const glm::dvec3& vertical(int column, int row) const {
        return samples_.verticals(vertex_stride * column, vertex_stride * row);
    }

    /// The column and row of the nearest cell, and 0 for its first triangle or 1 for its second.
    static glm::ivec3 triangle_at(const glm::dvec2& mesh_coords) {
        const glm::dvec2 cell = glm::floor(glm::clamp(mesh_coords, 0.0, mesh_cells - 0.5));
        return {cell, mesh_coords.x - cell.x + mesh_coords.y - cell.y > 1 ? 1 : 0};
    }

    /// The Jacobian of column and row with respect to a direction on the unit sphere.
    [[nodiscard]] glm::dmat3x2 direction_jacobian(const glm::ivec3& triangle) const {
        const auto [x, z, half] = std::array{triangle.x, triangle.y, triangle.z};
        const glm::dvec3 across = vertical(x + 1, z + half) - vertical(x, z + half);
        const glm::dvec3 down = vertical(x + half, z + 1) - vertical(x + half, z);
        const glm::dvec3& up = vertical(x + half, z + half);
        // The first two rows of the inverse of the matrix (across, down, up).
        const glm::dmat2x3 duals = {math::cross(down, up), math::cross(up, across)};
        return glm::transpose(duals) / math::dot(across, duals[0]);
    }

    /// The column and row of a direction, extrapolated linearly from the right-angled corner of one triangle.
    [[nodiscard]] glm::dvec2 locate_from(const glm::ivec3& triangle, const glm::dvec3& direction) const {
        const glm::ivec2 corner = glm::ivec2(triangle) + triangle.z;
        return glm::dvec2(corner) + direction_jacobian(triangle) * (direction - vertical(corner.x, corner.y));
    }

    const TileLook& samples_;
    Datum datum_;
    TileKey key_;
    double cell_size_;  ///< The side of a mesh cell, in metres.
};

bool is_in_mesh(const glm::dvec2& mesh_coords) {
    return std::min(mesh_coords.x, mesh_coords.y) >= 0 && std::max(mesh_coords.x, mesh_coords.y) < mesh_cells;
}

/// Sets the stone's height so that none of its contact points (points around the model's base) is above the
/// mesh.
void seat_on_tile(const Scatter::World& world, const TileLocator& locator, TileStone& tile_stone) {
    Transform& transform = tile_stone.stone.transform;
    const glm::dmat3x2 jacobian = locator.jacobian_at(tile_stone.at);
    const double height = scatter::seated_height(
        world.model_set.contact_points(tile_stone.stone.model), transform,
        world.datum.vertical_at(transform.translation), [&](const glm::dvec3& contact) {
            return locator.height_at(tile_stone.at + jacobian * (contact - transform.translation));
        });
    // On a tile's very edge, every contact point may lie outside the tile.
    const double height_at_centre =
        locator.height_at(tile_stone.at) -
        world.model_set.contact_points(tile_stone.stone.model).front().y * transform.scale;
    transform.translation =
        world.datum.at_height(transform.translation, std::isnan(height) ? height_at_centre : height);
}

/// The parent's stones in the quadrant that the tile covers. Each morphs from its position on the parent.
std::vector<TileStone> inherited_stones(const TileMesh& parent, const TileKey& key) {
    const glm::dvec2 quadrant = glm::dvec2(key.x & 1, key.z & 1) * double{mesh_cells};
    std::vector<TileStone> stones;
    for (const TileStone& inherited : parent.stones) {
        const glm::dvec2 mesh_coords = 2.0 * inherited.at - quadrant;
        if (is_in_mesh(mesh_coords))
            stones.push_back(
                {inherited.stone, inherited.stone.transform.translation, /*is_new=*/false, mesh_coords});
    }
    return stones;
}

/// The scatter's stones in a box that covers the tile.
std::vector<Stone> stones_around(const Scatter::World& world, const TileLocator& locator, const Range& sizes,
                                 double spacing) {
    static const Context single_threaded = {make_executor(1)};
    std::vector<glm::dvec3> piece_corners;
    for (int row = 0; row <= mesh_cells; row += piece_cells) {
        for (int column = 0; column <= mesh_cells; column += piece_cells)
            piece_corners.push_back(locator.vertex_on_datum(column, row));
    }
    // On a sphere, a tile's edge bulges outwards between those points, so the box needs a wider margin.
    const double side = tile_cells * spacing;
    const double margin = spacing + (world.datum.is_sphere() ? side * side / (16 * world.datum.radius) : 0);
    return world.stones_in(world.domain.box_around(piece_corners, margin), sizes, single_threaded);
}

/// The point on the parent's mesh from which a point of the tile's mesh morphs.
glm::dvec3 morph_target_at(const TileMesh& tile, const glm::dvec2& mesh_coords) {
    assert(is_in_mesh(mesh_coords));
    const glm::ivec2 cell = mesh_coords;
    glm::dvec3 target = tile.origin;
    for (int axis = 0; axis < 3; ++axis)
        target[axis] += scatter::interpolate_triangles(
            cell, mesh_coords - glm::dvec2(cell),
            [&](int column, int row) { return tile.targets(column, row)[axis]; });
    return target;
}

/// A counting sort, which fills in the tile's `stones` and `stone_starts`.
void sort_into_pieces(std::span<const TileStone> stones, TileMesh& tile) {
    const auto piece_of = [](const TileStone& stone) {
        const glm::ivec2 piece = glm::ivec2(stone.at) / piece_cells;
        return piece.y * tile_pieces + piece.x;
    };
    for (const TileStone& stone : stones) ++tile.stone_starts[piece_of(stone) + 1];
    std::partial_sum(tile.stone_starts.begin(), tile.stone_starts.end(), tile.stone_starts.begin());
    assert(tile.stone_starts.back() == std::ssize(stones));
    auto next = tile.stone_starts;
    tile.stones.resize(stones.size());
    for (const TileStone& stone : stones) tile.stones[next[piece_of(stone)]++] = stone;
}

}  // namespace

void add_stones(const Scatter& scatter, const TileLook& samples, const TileMesh* parent, TileMesh& tile) {
    const Scatter::World& world = scatter.world();
    const Surface& surface = scatter.surface();
    const double spacing = surface.spacing(tile.key.level);
    // A tile shows the stones that are at least `stone_samples` sample spacings across. The range to add here
    // thus ends where that of the parent begins.
    const Range sizes = {stone_samples * spacing,
                         parent ? stone_samples * surface.spacing(tile.key.level - 1) : INFINITY};
    if (sizes.low > scatter.sizes().high) return;

    const TileLocator locator(surface, samples, tile.key);
    std::vector<TileStone> stones = parent ? inherited_stones(*parent, tile.key) : std::vector<TileStone>();
    for (const Stone& stone : stones_around(world, locator, sizes, spacing)) {
        const glm::dvec2 mesh_coords = locator.locate(stone.transform.translation);
        if (is_in_mesh(mesh_coords))
            stones.push_back({stone, morph_target_at(tile, mesh_coords), /*is_new=*/true, mesh_coords});
    }
    for (TileStone& stone : stones) {
        if (stone.is_new || 2 * stone.stone.transform.scale < max_reseated_samples * spacing)
            seat_on_tile(world, locator, stone);
    }
    sort_into_pieces(stones, tile);
}

std::vector<Stone> stones_on_tile(const Scatter& scatter, const TileKey& key) {
    const double spacing = scatter.surface().spacing(key.level);
    std::vector<Stone> stones;
    if (stone_samples * spacing > scatter.sizes().high) return stones;
    const TileLook samples = scatter.surface().look(key);
    const TileLocator locator(scatter.surface(), samples, key);
    for (const Stone& stone :
         stones_around(scatter.world(), locator, {stone_samples * spacing, INFINITY}, spacing)) {
        TileStone placed = {.stone = stone, .at = locator.locate(stone.transform.translation)};
        if (!is_in_mesh(placed.at)) continue;
        seat_on_tile(scatter.world(), locator, placed);
        stones.push_back(placed.stone);
    }
    return stones;
}

std::size_t stone_bytes(const Scatter& scatter, std::span<const double> spacings) {
    double max_count = 0;
    for (const double spacing : spacings)
        max_count = std::max(
            max_count, scatter.density_above(stone_samples * spacing) * math::pow(tile_cells * spacing, 2));
    return static_cast<std::size_t>(max_count) * sizeof(TileStone);
}

}  // namespace tafoni::stream
