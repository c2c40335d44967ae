#include "stream/tile_stones.h"

#include "core/math.h"
#include "scatter/world.h"
#include "stream/tile_mesh.h"

#include <numeric>

namespace tafoni::stream {
namespace {

/// A stone more than so many samples across stays where it is, since finer ground hardly moves under it.
constexpr double settled_samples = 32;

/// Finds positions in a tile's mesh.
class TileGround {
public:
    TileGround(const Surface& surface, const TileLook& look, const TileKey& key)
        : look_(look), datum_(surface.datum()), key_(key), cell_(stride * surface.spacing(key.level)) {}

    /// On the datum.
    [[nodiscard]] glm::dvec3 anchor(int column, int row) const {
        if (datum_.is_sphere()) return vertical(column, row) * datum_.radius;
        return glm::dvec3(key_.x * mesh_cells + column, 0, key_.z * mesh_cells + row) * cell_;
    }

    /// In columns and rows, which lie outside the mesh if the position does.
    [[nodiscard]] glm::dvec2 locate(const glm::dvec3& position) const {
        if (!datum_.is_sphere())
            return glm::dvec2(position.x, position.z) / cell_ -
                   glm::dvec2(key_.x, key_.z) * double{mesh_cells};
        // Each triangle's guess is nearer than the last, and that of the one that holds it is right.
        constexpr int most_steps = 8;
        const glm::dvec3 direction = glm::normalize(position);
        glm::dvec2 at(mesh_cells / 2.0);
        for (int step = 0; step < most_steps; ++step) {
            const glm::ivec3 triangle = triangle_at(at);
            at = locate_from(triangle, direction);
            if (triangle_at(at) == triangle) break;
        }
        return at;
    }

    /// How columns and rows change with a short step from a place.
    [[nodiscard]] glm::dmat3x2 gradient_at(const glm::dvec2& at) const {
        if (!datum_.is_sphere()) return {1 / cell_, 0, 0, 0, 0, 1 / cell_};
        return gradient_on(triangle_at(at)) / (datum_.radius + height_at(at));
    }

    /// Under any water. NaN outside the tile.
    [[nodiscard]] double height_at(const glm::dvec2& at) const {
        if (!(std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) <= mesh_cells)) return NAN;
        const glm::ivec2 cell = triangle_at(at);
        return scatter::on_triangles(cell, at - glm::dvec2(cell), [this](int column, int row) {
            return look_.heights(stride * column, stride * row) -
                   (look_.depths.size() > 0 ? look_.depths(stride * column, stride * row) : 0);
        });
    }

private:
    [[nodiscard]] const glm::dvec3& vertical(int column, int row) const {
        return look_.verticals(stride * column, stride * row);
    }

    /// The nearest cell, and 0 for its first triangle or 1 for its second.
    static glm::ivec3 triangle_at(const glm::dvec2& at) {
        const glm::dvec2 cell = glm::floor(glm::clamp(at, 0.0, mesh_cells - 0.5));
        return {cell, at.x - cell.x + at.y - cell.y > 1 ? 1 : 0};
    }

    /// For a step on the unit sphere.
    [[nodiscard]] glm::dmat3x2 gradient_on(const glm::ivec3& triangle) const {
        const auto [x, z, second] = std::array{triangle.x, triangle.y, triangle.z};
        const glm::dvec3 across = vertical(x + 1, z + second) - vertical(x, z + second);
        const glm::dvec3 down = vertical(x + second, z + 1) - vertical(x + second, z);
        const glm::dvec3& up = vertical(x + second, z + second);
        const glm::dmat2x3 duals = {glm::cross(down, up), glm::cross(up, across)};
        return glm::transpose(duals) / glm::dot(across, duals[0]);
    }

    [[nodiscard]] glm::dvec2 locate_from(const glm::ivec3& triangle, const glm::dvec3& direction) const {
        const glm::ivec2 corner = glm::ivec2(triangle) + triangle.z;
        return glm::dvec2(corner) + gradient_on(triangle) * (direction - vertical(corner.x, corner.y));
    }

    const TileLook& look_;
    Datum datum_;
    TileKey key_;
    double cell_;
};

bool is_within(const glm::dvec2& at) {
    return std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < mesh_cells;
}

void seat(const Scatter::World& world, const TileGround& ground, TileStone& shown) {
    Transform& transform = shown.stone.transform;
    const glm::dmat3x2 gradient = ground.gradient_at(shown.at);
    const double height = scatter::bedded_height(
        world.kit.feet(shown.stone.model), transform, world.datum.vertical_at(transform.translation),
        [&](const glm::dvec3& foot) {
            return ground.height_at(shown.at + gradient * (foot - transform.translation));
        });
    // On a tile's very edge, every foot may stand beyond it.
    const double upright =
        ground.height_at(shown.at) - world.kit.feet(shown.stone.model).front().y * transform.scale;
    transform.translation =
        world.datum.at_height(transform.translation, std::isnan(height) ? upright : height);
}

std::vector<TileStone> inherited(const TileMesh& parent, const TileKey& key) {
    const glm::dvec2 quarter = glm::dvec2(key.x & 1, key.z & 1) * double{mesh_cells};
    std::vector<TileStone> stones;
    for (const TileStone& old : parent.stones) {
        const glm::dvec2 at = 2.0 * old.at - quarter;
        if (is_within(at)) stones.push_back({old.stone, old.stone.transform.translation, false, at});
    }
    return stones;
}

std::vector<Stone> stones_around(const Scatter::World& world, const TileGround& ground, const Range& sizes,
                                 double spacing) {
    static const Context alone = {make_executor(1)};
    std::vector<glm::dvec3> anchors;
    for (int row = 0; row <= mesh_cells; row += piece_cells) {
        for (int column = 0; column <= mesh_cells; column += piece_cells)
            anchors.push_back(ground.anchor(column, row));
    }
    // Between its anchors, the edge of a tile on a sphere bulges.
    const double side = tile_cells * spacing;
    const double margin = spacing + (world.datum.is_sphere() ? side * side / (16 * world.datum.radius) : 0);
    return world.stones_in(world.space.area_around(anchors, margin), sizes, alone);
}

/// The point of the parent's mesh that a place of the tile's blends from.
glm::dvec3 target_at(const TileMesh& tile, const glm::dvec2& at) {
    const glm::ivec2 cell = at;
    glm::dvec3 target = tile.origin;
    for (int axis = 0; axis < 3; ++axis)
        target[axis] += scatter::on_triangles(cell, at - glm::dvec2(cell), [&](int column, int row) {
            return tile.targets(column, row)[axis];
        });
    return target;
}

void sort_into_pieces(std::span<const TileStone> stones, TileMesh& tile) {
    const auto piece_of = [](const TileStone& stone) {
        const glm::ivec2 piece = glm::ivec2(stone.at) / piece_cells;
        return piece.y * tile_pieces + piece.x;
    };
    for (const TileStone& stone : stones) ++tile.stone_starts[piece_of(stone) + 1];
    std::partial_sum(tile.stone_starts.begin(), tile.stone_starts.end(), tile.stone_starts.begin());
    auto next = tile.stone_starts;
    tile.stones.resize(stones.size());
    for (const TileStone& stone : stones) tile.stones[next[piece_of(stone)]++] = stone;
}

}  // namespace

void add_stones(const Scatter& scatter, const TileLook& look, const TileMesh* parent, TileMesh& tile) {
    const Scatter::World& world = scatter.world();
    const Surface& surface = scatter.surface();
    const double spacing = surface.spacing(tile.key.level);
    const Range sizes = {stone_samples * spacing,
                         parent ? stone_samples * surface.spacing(tile.key.level - 1) : INFINITY};
    if (sizes.low > scatter.sizes().high) return;

    const TileGround ground(surface, look, tile.key);
    std::vector<TileStone> stones = parent ? inherited(*parent, tile.key) : std::vector<TileStone>();
    for (const Stone& stone : stones_around(world, ground, sizes, spacing)) {
        const glm::dvec2 at = ground.locate(stone.transform.translation);
        if (is_within(at)) stones.push_back({stone, target_at(tile, at), true, at});
    }
    for (TileStone& stone : stones) {
        if (stone.is_new || 2 * stone.stone.transform.scale < settled_samples * spacing)
            seat(world, ground, stone);
    }
    sort_into_pieces(stones, tile);
}

std::size_t stone_bytes(const Scatter& scatter, std::span<const double> spacings) {
    double most = 0;
    for (const double spacing : spacings)
        most = std::max(most,
                        scatter.density_above(stone_samples * spacing) * math::pow(tile_cells * spacing, 2));
    return static_cast<std::size_t>(most) * sizeof(TileStone);
}

}  // namespace tafoni::stream
