// `Surface`: terrain or a planet as a quadtree of height tiles, for streaming, scattering and baking.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/ground_material.h>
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
    Grid<float> heights;  ///< Metres above the datum, at 257 x 257 samples.

    [[nodiscard]] std::size_t bytes() const { return heights.size() * sizeof(float); }
};

/// A tile's textures for rendering. Each grid has a value for each of the tile's samples.
struct TileLook {
    /// Metres above the datum of the visible surface: the ground, or the water on it.
    Grid<float> heights;
    /// Unshaded. Alpha is 255 on open water, and 0 on all else.
    Image color;
    /// X, Y and Z in the surface's frame, each mapped from -1..1 to 0..255.
    Image normals;
    /// On a sphere, the direction from its centre to each sample. Empty on a plane.
    Grid<glm::dvec3> verticals;
    /// The water's depth in metres. The grid may be empty if the tile has no water.
    Grid<float> depths;
    /// From `look_with_materials` only: the weights at every other sample, 129 x 129. Under water they are
    /// its bed's.
    Grid<MaterialWeights> materials;
};

/// The reference surface that heights are measured from: a sphere, or the plane Y = 0. On the plane, tile (x,
/// z) begins at sample (256 x, 256 z).
struct Datum {
    /// The radius in metres of a sphere about the origin, or 0 for the plane.
    double radius = 0;
    /// On a sphere: the number of tiles at level 0. Their keys have z = 0 and x = 0 to root_tiles - 1.
    int root_tiles = 0;

    [[nodiscard]] bool is_sphere() const { return radius > 0; }

    /// The unit vector that points up at a position.
    [[nodiscard]] glm::dvec3 vertical_at(const glm::dvec3& position) const;
    [[nodiscard]] double height_of(const glm::dvec3& position) const;
    /// The point at `height` that lies straight above or below `position`.
    [[nodiscard]] glm::dvec3 at_height(const glm::dvec3& position, double height) const;
};

struct SurfacePoint {
    float height = 0;  ///< Metres above the datum.
    glm::vec3 normal = {0, 1, 0};
};

/// The slope, biome and wetness at a point, which decide whether stones or trees may be scattered there.
struct Habitat {
    /// The solid ground, even where water covers it.
    SurfacePoint ground;
    /// An index into the surface's `biomes`.
    std::uint8_t biome = 0;
    bool is_wet = false;
    /// The masks of these names, from 0 to 1. docs/materials.md defines them.
    float sediment = 0;
    float wetness = 0;
    float streams = 0;
    float canopy = 0;
    /// The share of the ground in which plants can root: what is not water, snow, rock, scree or sand.
    float soil = 1;
    float temperature = 10;  ///< The year's mean in degrees Celsius, less on a shaded slope.
    float moisture = 1;      ///< Rainfall over potential evaporation, more in a hollow.
    float depth = 0;         ///< Of the water, in metres.
};

/// The square grid of query points for `Surface::survey`:
///   place(column, row) = corner + (across * column + down * row) * spacing
/// On the plane, `across` and `down` are the X and Z axes. On a sphere, each point is projected onto the
/// surface along its direction from the centre.
struct SurveyGrid {
    glm::dvec3 corner = {0, 0, 0};
    glm::dvec3 across = {1, 0, 0};
    glm::dvec3 down = {0, 0, 1};
    double spacing = 1;  ///< Metres between points.
    int side = 1;        ///< Points along each side.

    [[nodiscard]] glm::dvec3 place(int column, int row) const;
};

/// A box in the surface's frame, round some ground at height 0.
struct SurfaceBox {
    glm::dvec3 low = {0, 0, 0};
    glm::dvec3 high = {0, 0, 0};
};

/// A surface that was made by editing another. Outside `changed`, the two agree to the bit.
template <class AnySurface>
struct Edited {
    AnySurface surface;
    std::vector<SurfaceBox> changed;
    std::vector<std::string> warnings;  ///< Of what was edited.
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

    /// The largest change of height, in metres, when a tile is replaced by its children. It assumes cells
    /// that are split from north-east to south-west, as in exported meshes.
    [[nodiscard]] virtual float error_bound(const TileKey& key) const = 0;

    /// The ground above or below `position`, with the detail that samples `spacing` metres apart can show.
    [[nodiscard]] virtual SurfacePoint sample(const glm::dvec3& position, double spacing) const = 0;

    /// The plane, unless overridden.
    [[nodiscard]] virtual Datum datum() const;

    /// Computes a tile's textures on the calling thread. The default gives grey, dry ground on the plane.
    [[nodiscard]] virtual TileLook look(const TileKey& key) const;
    /// The same, with `materials` if the surface has any.
    [[nodiscard]] virtual TileLook look_with_materials(const TileKey& key) const;

    /// The habitat at each point, with the detail of the grid's spacing. Unless overridden, it is dry ground
    /// of one biome, from `sample`.
    [[nodiscard]] virtual Grid<Habitat> survey(const SurveyGrid& grid) const;

    /// The names of its biomes.
    [[nodiscard]] virtual std::vector<std::string> biomes() const;

    /// Whether ground that must stay free of stones, such as a building pad, lies within `radius` metres of a
    /// position.
    [[nodiscard]] virtual bool is_reserved(const glm::dvec3& position, double radius) const;
};

}  // namespace tafoni
