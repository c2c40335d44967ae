// A planet on a subdivided icosahedron. docs/planet.md describes it.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/core/context.h>
#include <tafoni/planet/params.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tafoni {

/// Degrees. The north pole is at +Y, longitude 0 at +Z, and 90 east at +X.
struct LatLon {
    double latitude = 0;
    double longitude = 0;
};

/// The unit vector from the planet's centre towards a place.
glm::dvec3 direction_of(const LatLon& place);
LatLon lat_lon_of(const glm::dvec3& direction);

/// The icosahedron's 20 faces are paired into ten rhombi, called sheets, so that each can be stored as a
/// square array. A sheet has vertices (i, j) with 0 <= i, j <= 2^subdivisions, and shares its edges with its
/// neighbours. Each cell is split into two triangles by the diagonal from (i, j) to (i + 1, j + 1). Seen from
/// outside, the j axis is anticlockwise from the i axis.
inline constexpr int planet_sheets = 10;

/// A rectangle of `width` x `height` vertices of one sheet, starting at (i, j).
struct PatchKey {
    int subdivisions = 0;
    int sheet = 0;
    std::int64_t i = 0;
    std::int64_t j = 0;
    int width = 0;
    int height = 0;
};

/// The vertices that a `PatchKey` names. Columns run along i, and rows along j. A vertex has the same bits in
/// every patch that holds it.
struct Patch {
    Grid<float> heights;
    /// Metres from the planet's centre. Subtract a point nearby before turning them into floats.
    Grid<glm::dvec3> positions;
};

/// Every vertex of the subdivided icosahedron once, in the order of `sphere_index`. Units are metres.
struct Sphere {
    std::vector<float> heights;
    std::vector<glm::vec3> positions;
};

/// The number of vertices, 10 x 4^subdivisions + 2, for 0 to 13 subdivisions.
std::size_t sphere_vertices(int subdivisions);
/// A vertex's index in a `Sphere`. The order is sheet by sheet and row by row, without the last row and
/// column of each; then the north and south poles.
std::size_t sphere_index(int subdivisions, int sheet, std::int64_t i, std::int64_t j);

struct PlanetPoint {
    float height = 0;  ///< Metres above the planet's radius.
    /// In the planet's frame.
    glm::vec3 normal = {0, 1, 0};
    /// The height of the sea, lake or river, and NaN where it is dry.
    float water = 0;
    /// The year's mean in degrees Celsius, and its rain in millimetres.
    float temperature = 0;
    float rainfall = 0;
    /// The names of the biome and the Köppen climate class, as in the maps' legends.
    std::string biome;
    std::string koppen;
};

/// The kind of country in which a scenic place is sought.
enum class SiteKind { alpine, desert, coast };

/// A planet, from orbit down to the ground. It never changes, any number of threads may use it at once, and
/// copies share their cache. Arguments out of range throw an Error of kind `bad_value`.
///
/// As a `Surface`, its level l has l + 8 subdivisions, and the sheets lie side by side: tiles have z below
/// 2^l, and x below 10 x 2^l. A tile's columns run along i, and its rows against j.
class Planet final : public Surface {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{256} << 20;

    /// The memory that a planet takes apart from its cache.
    [[nodiscard]] static double bytes_for(const PlanetParams& params);

    /// Builds the base: a coarse global grid with the continents and, for `eroded`, their climate and great
    /// rivers. Finer levels are computed on demand. The cache changes speed, never values. 0 turns it off.
    explicit Planet(const PlanetParams& params, std::size_t cache_bytes = default_cache_bytes,
                    const Context& context = {});
    /// The same planet with an empty cache of its own. The base is shared.
    [[nodiscard]] Planet with_cache(std::size_t cache_bytes) const;

    /// The same land with other landmarks, as for a `Terrain`.
    [[nodiscard]] Edited<Planet> with_landmarks(const std::vector<Landmark>& landmarks) const;

    [[nodiscard]] const PlanetParams& params() const;

    [[nodiscard]] int finest_level() const override;
    /// The mean edge length in metres. Single edges are up to a tenth longer or shorter.
    [[nodiscard]] double spacing(int level) const override;
    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& key) const override;
    [[nodiscard]] float error_bound(const TileKey& key) const override;
    [[nodiscard]] Datum datum() const override;
    [[nodiscard]] TileLook look(const TileKey& key) const override;
    [[nodiscard]] TileLook look_with_materials(const TileKey& key) const override;
    [[nodiscard]] Grid<Habitat> survey(const SurveyGrid& grid) const override;
    [[nodiscard]] std::vector<std::string> biomes() const override;
    [[nodiscard]] bool is_reserved(const glm::dvec3& position, double radius) const override;
    /// `position` counts from the planet's centre, and only its direction matters.
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& position, double spacing) const override;
    /// Like `sample`, with water, climate and biome too, at several times the cost.
    [[nodiscard]] PlanetPoint at(const LatLon& place, double spacing) const;

    /// The vertices of a tile.
    [[nodiscard]] PatchKey patch_key(const TileKey& key) const;
    [[nodiscard]] Patch patch(const PatchKey& key) const;

    [[nodiscard]] Sphere sphere(int subdivisions, const Context& context = {}) const;
    /// Like the above, into your own arrays of `sphere_vertices(subdivisions)` elements each.
    void sphere(int subdivisions, std::span<float> heights, std::span<glm::vec3> positions,
                const Context& context = {}) const;

    /// A place worth landing at: rugged land, in a climate that is mild for the planet.
    [[nodiscard]] LatLon scenic_place(SiteKind site_kind = SiteKind::alpine) const;

    /// Internal state of the planet. Any release may change it.
    struct World;
    [[nodiscard]] const World& world() const { return *world_; }

private:
    Planet(std::in_place_t /*tag*/, std::shared_ptr<const World> world) : world_(std::move(world)) {}

    std::shared_ptr<const World> world_;
};

}  // namespace tafoni
