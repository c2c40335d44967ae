#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <compare>
#include <cstdint>
#include <memory>

namespace tafoni {

/// Cells along a tile's side. A tile has one more sample than this each way, and shares its edges.
inline constexpr int tile_cells = 256;

/// A place in the quadtree. Level 0 is the coarsest; the children of (x, z) are (2x, 2z) to (2x + 1, 2z + 1).
struct TileKey {
    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the implied comparisons with 0.
    friend std::strong_ordering operator<=>(const TileKey&, const TileKey&) = default;
};

struct Tile {
    TileKey key;
    Grid<float> heights;

    [[nodiscard]] std::size_t bytes() const { return heights.size() * sizeof(float); }
};

/// A tile as it is seen. Each grid has the tile's samples.
struct TileLook {
    /// Of the ground, or of the water on it.
    Grid<float> heights;
    /// Unshaded. Alpha is 255 on open water, and 0 on all else.
    Image color;
    /// X, Y and Z in the surface's frame, from -1 at 0 to 1 at 255.
    Image normals;
    /// On a sphere, the direction from its centre to each sample. Empty on a plane.
    Grid<glm::dvec3> verticals;
};

/// What heights are measured from. On the plane Y = 0, tile (x, z) starts 256 (x, z) samples from the origin.
struct Datum {
    /// Of a sphere about the origin, or 0 for the plane.
    double radius = 0;
    /// On a sphere, level 0 has z = 0 and so many values of x.
    int root_tiles = 0;

    [[nodiscard]] bool is_sphere() const { return radius > 0; }
};

struct SurfacePoint {
    float height = 0;
    glm::vec3 normal = {0, 1, 0};
};

/// Ground at every level of detail. Any number of threads may call a surface at once.
class Surface {
public:
    virtual ~Surface() = default;

    [[nodiscard]] virtual int finest_level() const = 0;

    /// Metres between the samples of a level. Each level halves it.
    [[nodiscard]] virtual double spacing(int level) const = 0;

    /// Made on the calling thread, or served from the surface's cache.
    [[nodiscard]] virtual std::shared_ptr<const Tile> tile(const TileKey& key) const = 0;

    /// The most that the ground moves, in metres, when a tile gives way to its children. Cells are taken to
    /// be split from north-east to south-west, as in exported meshes.
    [[nodiscard]] virtual float error_bound(const TileKey& key) const = 0;

    /// The ground above or below `position`, with the detail that samples `spacing` metres apart can show.
    [[nodiscard]] virtual SurfacePoint sample(const glm::dvec3& position, double spacing) const = 0;

    /// The plane, unless overridden.
    [[nodiscard]] virtual Datum datum() const;

    /// Made on the calling thread. Unless overridden, it is grey, dry ground on the plane.
    [[nodiscard]] virtual TileLook look(const TileKey& key) const;
};

}  // namespace tafoni
