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

/// Of unit length.
glm::dvec3 direction_of(const LatLon& place);
LatLon lat_lon_of(const glm::dvec3& direction);

/// The icosahedron's faces are paired into so many rhombic sheets. After `subdivisions` rounds of splitting,
/// each has the vertices (i, j) from 0 to 2^subdivisions, and shares its edges. Cells are split from (i, j)
/// to (i + 1, j + 1), and i turns to j anticlockwise, seen from outside.
inline constexpr int planet_sheets = 10;

/// A rectangle of one sheet's vertices.
struct PatchKey {
    int subdivisions = 0;
    int sheet = 0;
    std::int64_t i = 0;
    std::int64_t j = 0;
    int width = 0;
    int height = 0;
};

/// Columns run along i, and rows along j. A vertex has the same bits in every patch that holds it.
struct Patch {
    Grid<float> heights;
    /// Metres from the planet's centre. Subtract a point nearby before turning them into floats.
    Grid<glm::dvec3> positions;
};

/// Every vertex once, in the order of `sphere_index`.
struct Sphere {
    std::vector<float> heights;
    std::vector<glm::vec3> positions;
};

/// 10 x 4^subdivisions + 2, for 0 to 13 subdivisions.
std::size_t sphere_vertices(int subdivisions);
/// Sheet by sheet and row by row, without the last row and column of each; then the north and south poles.
std::size_t sphere_index(int subdivisions, int sheet, std::int64_t i, std::int64_t j);

struct PlanetPoint {
    float height = 0;
    /// In the planet's frame.
    glm::vec3 normal = {0, 1, 0};
    /// The surface of sea, lake or river, and NaN where it is dry.
    float water = 0;
    /// The year's mean in degrees Celsius, and its rain in millimetres.
    float temperature = 0;
    float rainfall = 0;
    /// As the legends of the maps name them.
    std::string biome;
    std::string koppen;
};

/// A planet, from orbit down to the ground. It never changes, any number of threads may use it at once, and
/// copies share their cache. Arguments out of range throw an Error of kind `bad_value`.
///
/// As a `Surface`, its level l has l + 8 subdivisions, and the sheets lie side by side: tiles have z below
/// 2^l, and x below 10 x 2^l. A tile's columns run along i, and its rows against j.
class Planet final : public Surface {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{256} << 20;

    /// What a planet takes beside its cache.
    [[nodiscard]] static double bytes_for(const PlanetParams& params);

    /// Builds the base: continents and, for `eroded`, their climate and great rivers. The cache changes
    /// speed, never values. 0 turns it off.
    explicit Planet(const PlanetParams& params, std::size_t cache_bytes = default_cache_bytes,
                    const Context& context = {});
    /// The same planet with an empty cache of its own. The base is shared.
    [[nodiscard]] Planet with_cache(std::size_t cache_bytes) const;

    [[nodiscard]] const PlanetParams& params() const;

    [[nodiscard]] int finest_level() const override;
    /// The mean; edges are up to a tenth longer or shorter.
    [[nodiscard]] double spacing(int level) const override;
    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& key) const override;
    [[nodiscard]] float error_bound(const TileKey& key) const override;
    [[nodiscard]] Datum datum() const override;
    [[nodiscard]] TileLook look(const TileKey& key) const override;
    [[nodiscard]] Grid<Habitat> survey(const SurveyGrid& grid) const override;
    [[nodiscard]] std::vector<std::string> biomes() const override;
    /// `position` counts from the planet's centre, and only its direction matters.
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& position, double spacing) const override;
    /// The same with all else that is known of the place, at several times the cost.
    [[nodiscard]] PlanetPoint at(const LatLon& place, double spacing) const;

    /// The vertices of a tile.
    [[nodiscard]] PatchKey patch_key(const TileKey& key) const;
    [[nodiscard]] Patch patch(const PatchKey& key) const;

    [[nodiscard]] Sphere sphere(int subdivisions, const Context& context = {}) const;
    /// The same into your own memory, which must hold `sphere_vertices` of each.
    void sphere(int subdivisions, std::span<float> heights, std::span<glm::vec3> positions,
                const Context& context = {}) const;

    /// A place worth landing at: rugged land, in a climate that is mild for the planet.
    [[nodiscard]] LatLon scenic_place() const;

    /// The library's own view of the planet, which any release may change.
    struct World;
    [[nodiscard]] const World& world() const { return *world_; }

private:
    Planet(std::in_place_t /*tag*/, std::shared_ptr<const World> world) : world_(std::move(world)) {}

    std::shared_ptr<const World> world_;
};

}  // namespace tafoni
