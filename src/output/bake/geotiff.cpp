// The `TileWriter`s that export a terrain's or a planet's heights as a pyramid of float GeoTIFF tiles. Level
// 0 is the coarsest, each level doubles the resolution, and a tile is `tile_cells` grid cells wide.
#include <tafoni/io/write.h>

#include "core/math.h"
#include "output/bake/tile_writer.h"

namespace tafoni::bake {
namespace {

constexpr double geotiff_header_bytes = 500;

/// Writes a planar terrain. Files are the generator's own tiles, whose edge samples are shared with their
/// neighbours.
class PlaneGeoTiffWriter final : public TileWriter {
public:
    explicit PlaneGeoTiffWriter(const BakeSource& source) : TileWriter(source, "tif") {}

    [[nodiscard]] double estimated_bytes(const TileKey& /*key*/) const override {
        return geotiff_header_bytes + sizeof(float) * (tile_cells + 1) * (tile_cells + 1);
    }

    void write_tile(const std::filesystem::path& path, const TileKey& key,
                    const Context& context) const override {
        const auto tile = source().surface().tile(source().surface_key(key));
        write_numbers(path, raster_of(tile->heights, source().georeference_of(key)), context);
    }
};

/// Writes a planet as square tiles of an equirectangular map, since no GIS can read the generator's own
/// tiles, which are rhombi on an icosahedron.
class SphereGeoTiffWriter final : public TileWriter {
public:
    explicit SphereGeoTiffWriter(const BakeSource& source) : TileWriter(source, "tif") {}

    /// The level of the widest equirectangular map that a planet can give.
    [[nodiscard]] int finest_level() const override { return 11; }
    /// Metres per pixel at the equator.
    [[nodiscard]] double spacing(int level) const override {
        return 2 * math::pi / map_width(level) * source().surface().datum().radius;
    }
    /// Level n has 2^(n + 1) columns and 2^n rows of tiles.
    [[nodiscard]] IndexRect tiles_at(int level) const override {
        return {{0, 0}, {(2 << level) - 1, (1 << level) - 1}};
    }
    [[nodiscard]] double estimated_bytes(const TileKey& /*key*/) const override {
        return geotiff_header_bytes + sizeof(float) * tile_cells * tile_cells;
    }

    void write_tile(const std::filesystem::path& path, const TileKey& key,
                    const Context& context) const override {
        const glm::ivec2 first_pixel = glm::ivec2(key.x, key.z) * tile_cells;
        write_numbers(path, source().map_heights(map_width(key.level), first_pixel), context);
    }

private:
    /// The whole map's width in pixels. Level 0 is two tiles wide.
    static int map_width(int level) { return 2 * tile_cells << level; }
};

}  // namespace

std::unique_ptr<TileWriter> make_geotiff_writer(const BakeSource& source) {
    if (source.is_sphere()) return std::make_unique<SphereGeoTiffWriter>(source);
    return std::make_unique<PlaneGeoTiffWriter>(source);
}

}  // namespace tafoni::bake
