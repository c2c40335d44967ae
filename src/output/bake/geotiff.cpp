// Heights as GeoTIFF tiles.
#include <tafoni/io/write.h>
#include <tafoni/planet/layers.h>

#include "output/bake/format.h"

namespace tafoni::bake {
namespace {

constexpr double header_bytes = 500;

/// The lattice's own tiles, which share their edges.
class TerrainTiffs final : public Format {
public:
    explicit TerrainTiffs(const Ground& ground) : Format(ground, "tif") {}

    [[nodiscard]] double bytes_of(const TileKey& /*key*/) const override {
        return header_bytes + sizeof(float) * (tile_cells + 1) * (tile_cells + 1);
    }

    void write_tile(const std::filesystem::path& path, const TileKey& key,
                    const Context& context) const override {
        const auto tile = ground().surface().tile(ground().surface_key(key));
        write_numbers(path, raster_of(tile->heights, ground().place_of(key)), context);
    }
};

/// Squares of an equirectangular map, since no GIS knows the planet's own rhombs.
class PlanetTiffs final : public Format {
public:
    explicit PlanetTiffs(const Ground& ground) : Format(ground, "tif"), planet_(*ground.planet()) {}

    /// That of the widest map.
    [[nodiscard]] int finest_level() const override { return 11; }
    [[nodiscard]] double spacing(int level) const override {
        return map_at(level).pitch * planet_.params().radius;
    }
    [[nodiscard]] Block tiles_at(int level) const override {
        return {{0, 0}, {(2 << level) - 1, (1 << level) - 1}};
    }
    [[nodiscard]] double bytes_of(const TileKey& /*key*/) const override {
        return header_bytes + sizeof(float) * tile_cells * tile_cells;
    }

    void write_tile(const std::filesystem::path& path, const TileKey& key,
                    const Context& context) const override {
        const glm::ivec2 first = glm::ivec2(key.x, key.z) * tile_cells;
        Projection part = map_at(key.level);
        part.width = part.height = tile_cells;
        part.place.origin += glm::dvec2(first) * part.place.spacing;
        part.directions = [whole = part.directions, first](int column, int row, const glm::dvec2& nudge,
                                                           GridView<glm::dvec3> out) {
            whole(first.x + column, first.y + row, nudge, out);
        };
        write_numbers(path, height_raster(planet_, part), context);
    }

private:
    static Projection map_at(int level) { return equirectangular(2 * tile_cells << level); }

    const Planet& planet_;
};

}  // namespace

std::unique_ptr<Format> geotiff_format(const Ground& ground) {
    if (ground.planet()) return std::make_unique<PlanetTiffs>(ground);
    return std::make_unique<TerrainTiffs>(ground);
}

}  // namespace tafoni::bake
