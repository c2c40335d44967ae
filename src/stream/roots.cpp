#include "stream/roots.h"

#include "core/fail.h"

namespace tafoni::stream {
namespace {

/// A plane's roots have pieces of at least this share of the way to the horizon.
constexpr double least_piece = 0.5;
/// They reach so many pieces past it, since levels can only change a step at a time.
constexpr double spare_pieces = 2;

}  // namespace

Roots::Roots(const Datum& datum, std::span<const double> spacings, double horizon)
    : datum_(datum), horizon_(horizon) {
    const auto piece_size = [&](int level) { return spacings[level] * tile_cells / tile_pieces; };
    if (!datum.is_sphere() && piece_size(0) < least_piece * horizon) {
        fail(ErrorKind::bad_value,
             "A horizon of {} m is too far for this surface's coarsest level. Give at most {} m.", horizon,
             piece_size(0) / least_piece);
    }
    while (!datum.is_sphere() && level_ + 1 < std::ssize(spacings) &&
           piece_size(level_ + 1) >= least_piece * horizon)
        ++level_;
    tile_size_ = piece_size(level_) * tile_pieces;
    cover_ = horizon + spare_pieces * piece_size(level_);
}

bool Roots::tend(const glm::dvec3& eye, TileStore& store, Quadtree& tree) {
    return datum_.is_sphere() ? tend_sphere(store, tree) : tend_plane({eye.x, eye.z}, store, tree);
}

bool Roots::tend_sphere(TileStore& store, Quadtree& tree) {
    if (tree.has_root({})) return true;
    std::vector<TilePointer> tiles;
    for (int x = 0; x < datum_.root_tiles; ++x) {
        if (TilePointer tile = store.get({0, x, 0}, nullptr, INFINITY)) tiles.push_back(std::move(tile));
    }
    if (std::ssize(tiles) < datum_.root_tiles) return false;
    tree.add_roots(tiles);
    lowest_ = std::ranges::min(tiles, {}, &MeasuredTile::lowest)->lowest;
    return true;
}

bool Roots::tend_plane(const glm::dvec2& eye, TileStore& store, Quadtree& tree) const {
    using Index = glm::vec<2, std::int64_t>;
    const Index first = glm::floor((eye - cover_) / tile_size_);
    const Index last = glm::floor((eye + cover_) / tile_size_);
    tree.drop_roots([&](const TileKey& key) {
        return key.x < first.x || key.x > last.x || key.z < first.y || key.z > last.y;
    });
    std::vector<TilePointer> tiles;
    bool is_whole = true;
    for (std::int64_t z = first.y; z <= last.y; ++z) {
        for (std::int64_t x = first.x; x <= last.x; ++x) {
            if (tree.has_root({level_, x, z})) continue;
            const glm::dvec2 corner = glm::dvec2(x, z) * tile_size_;
            const bool is_near = glm::distance(eye, glm::clamp(eye, corner, corner + tile_size_)) < horizon_;
            TilePointer tile = store.get({level_, x, z}, nullptr, INFINITY);
            is_whole = is_whole && (tile || !is_near);
            if (tile) tiles.push_back(std::move(tile));
        }
    }
    tree.add_roots(tiles);
    return is_whole;
}

}  // namespace tafoni::stream
