#pragma once

#include "output/bake/ground.h"

namespace tafoni::bake {

/// How ground is cut into files. It keeps a reference to the ground.
class Format {
public:
    virtual ~Format() = default;

    [[nodiscard]] virtual int finest_level() const = 0;
    /// Metres between a level's samples.
    [[nodiscard]] virtual double spacing(int level) const = 0;
    [[nodiscard]] virtual Block tiles_at(int level) const = 0;

    /// From the bake's folder.
    [[nodiscard]] virtual std::string file_of(const TileKey& key) const = 0;
    /// An estimate.
    [[nodiscard]] virtual double bytes_of(const TileKey& key) const = 0;

    /// Any number of threads may write tiles at once.
    virtual void write_tile(const std::filesystem::path& path, const TileKey& key,
                            const Context& context) const = 0;

    /// Writes what leads a reader to the tiles, once all are there.
    virtual void write_index(const std::filesystem::path& /*folder*/, const Pyramid& /*pyramid*/,
                             const Context& /*context*/) const {}
};

std::unique_ptr<Format> geotiff_format(const Ground& ground);
std::unique_ptr<Format> tiles_3d_format(const Ground& ground);

}  // namespace tafoni::bake
