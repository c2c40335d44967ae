#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/image.h>

#include <glm/vec3.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace tafoni {

/// Cells along a tile's side. A tile has one more sample than this each way, and shares its edges.
inline constexpr int tile_cells = 256;

/// A place in the quadtree. Level 0 is the coarsest; the children of (x, z) are (2x, 2z) to (2x + 1, 2z + 1).
struct TileKey {
    int level = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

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
    /// Of the water at each sample. It may be empty where there is none.
    Grid<float> depths;
};

/// What heights are measured from. On the plane Y = 0, tile (x, z) starts 256 (x, z) samples from the origin.
struct Datum {
    /// Of a sphere about the origin, or 0 for the plane.
    double radius = 0;
    /// On a sphere, level 0 has z = 0 and so many values of x.
    int root_tiles = 0;

    [[nodiscard]] bool is_sphere() const { return radius > 0; }

    /// Up, at a position.
    [[nodiscard]] glm::dvec3 vertical_at(const glm::dvec3& position) const;
    [[nodiscard]] double height_of(const glm::dvec3& position) const;
    /// Straight above or below `position`.
    [[nodiscard]] glm::dvec3 at_height(const glm::dvec3& position, double height) const;
};

struct SurfacePoint {
    float height = 0;
    glm::vec3 normal = {0, 1, 0};
};

/// What decides whether things lie or grow at a place.
struct Habitat {
    /// Of the ground, also under water.
    SurfacePoint ground;
    /// An index into the surface's `biomes`.
    std::uint8_t biome = 0;
    bool is_wet = false;
};

/// A square of places. That at (column, row) is `corner + (across * column + down * row) * spacing`. On the
/// plane, `across` and `down` are X and Z. On a sphere, only the direction of each place matters.
struct SurveyGrid {
    glm::dvec3 corner = {0, 0, 0};
    glm::dvec3 across = {1, 0, 0};
    glm::dvec3 down = {0, 0, 1};
    double spacing = 1;
    int side = 1;

    [[nodiscard]] glm::dvec3 place(int column, int row) const;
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

    /// With the detail of the grid's spacing. Unless overridden, it is dry ground of one biome, from
    /// `sample`.
    [[nodiscard]] virtual Grid<Habitat> survey(const SurveyGrid& grid) const;

    /// The names of its biomes.
    [[nodiscard]] virtual std::vector<std::string> biomes() const;

    /// Whether ground that must stay bare, such as a landmark, lies within `radius` of a position.
    [[nodiscard]] virtual bool is_reserved(const glm::dvec3& position, double radius) const;
};

}  // namespace tafoni
