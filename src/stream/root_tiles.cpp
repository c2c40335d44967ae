#include "stream/root_tiles.h"

#include "core/fail.h"
#include "core/vector_math.h"

#include <cassert>

namespace tafoni::stream {
namespace {

/// The pieces of a plane's roots span at least this fraction of the distance to the horizon.
constexpr double min_root_piece_fraction = 0.5;
/// Roots extend this many pieces past the horizon, since neighbouring nodes differ by at most one level.
constexpr double margin_pieces = 2;

}  // namespace

RootTiles::RootTiles(const Datum& datum, std::span<const double> spacings, double horizon)
    : datum_(datum), horizon_(horizon) {
    assert(!spacings.empty() && horizon > 0);
    const auto piece_size = [&](int level) { return spacings[level] * tile_cells / tile_pieces; };
    if (!datum.is_sphere() && piece_size(0) < min_root_piece_fraction * horizon) {
        fail(ErrorKind::bad_value,
             "A horizon of {} m is too far for this surface's coarsest level. Give at most {} m.", horizon,
             piece_size(0) / min_root_piece_fraction);
    }
    while (!datum.is_sphere() && level_ + 1 < std::ssize(spacings) &&
           piece_size(level_ + 1) >= min_root_piece_fraction * horizon)
        ++level_;
    tile_size_ = piece_size(level_) * tile_pieces;
    cover_radius_ = horizon + margin_pieces * piece_size(level_);
}

bool RootTiles::update(const glm::dvec3& eye, TileStore& store, Quadtree& tree) {
    return datum_.is_sphere() ? update_sphere(store, tree) : update_plane({eye.x, eye.z}, store, tree);
}

bool RootTiles::update_sphere(TileStore& store, Quadtree& tree) {
    // A sphere's roots are added all at once, so finding the first means that all are there.
    if (tree.has_root({0, 0, 0})) return true;
    std::vector<SharedTile> tiles;
    for (int x = 0; x < datum_.root_tiles; ++x) {
        // `get` returns null, and requests the tile, until it is ready. Roots have no parent, and top
        // priority.
        if (SharedTile tile = store.get({0, x, 0}, nullptr, INFINITY)) tiles.push_back(std::move(tile));
    }
    if (std::ssize(tiles) < datum_.root_tiles) return false;
    tree.add_roots(tiles);
    min_height_ = std::ranges::min(tiles, {}, &MeasuredTile::min_height)->min_height;
    return true;
}

bool RootTiles::update_plane(const glm::dvec2& eye, TileStore& store, Quadtree& tree) const {
    using Index = glm::vec<2, std::int64_t>;
    const Index first = glm::floor((eye - cover_radius_) / tile_size_);
    const Index last = glm::floor((eye + cover_radius_) / tile_size_);
    tree.drop_roots([&](const TileKey& key) {
        return key.x < first.x || key.x > last.x || key.z < first.y || key.z > last.y;
    });
    std::vector<SharedTile> tiles;
    bool is_complete = true;
    for (std::int64_t z = first.y; z <= last.y; ++z) {
        for (std::int64_t x = first.x; x <= last.x; ++x) {
            if (tree.has_root({level_, x, z})) continue;
            const glm::dvec2 corner = glm::dvec2(x, z) * tile_size_;
            const bool is_within_horizon =
                math::distance(eye, glm::clamp(eye, corner, corner + tile_size_)) < horizon_;
            SharedTile tile = store.get({level_, x, z}, nullptr, INFINITY);
            is_complete = is_complete && (tile || !is_within_horizon);
            if (tile) tiles.push_back(std::move(tile));
        }
    }
    tree.add_roots(tiles);
    return is_complete;
}

}  // namespace tafoni::stream
