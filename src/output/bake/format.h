#pragma once

#include "output/bake/folder.h"
#include "output/bake/ground.h"

namespace tafoni::bake {

/// How ground is cut into files: unless overridden, as the ground's own tiles. It keeps a reference to the
/// ground.
class Format {
public:
    Format(const Ground& ground, std::string_view extension) : ground_(ground), extension_(extension) {}
    virtual ~Format() = default;

    [[nodiscard]] virtual int finest_level() const { return ground_.finest_level(); }
    /// Metres between a level's samples.
    [[nodiscard]] virtual double spacing(int level) const { return ground_.spacing(level); }
    [[nodiscard]] virtual Block tiles_at(int level) const { return ground_.tiles_at(level); }

    /// From the bake's folder.
    [[nodiscard]] std::string file_of(const TileKey& key) const { return tile_file(key, extension_); }
    /// An estimate.
    [[nodiscard]] virtual double bytes_of(const TileKey& key) const = 0;

    /// Any number of threads may write tiles at once.
    virtual void write_tile(const std::filesystem::path& path, const TileKey& key,
                            const Context& context) const = 0;

    /// Writes what leads a reader to the tiles, once all those of these levels are there.
    virtual void write_index(const std::filesystem::path& /*folder*/, const std::set<int>& /*levels*/,
                             const Context& /*context*/) const {}

protected:
    [[nodiscard]] const Ground& ground() const { return ground_; }

private:
    const Ground& ground_;
    std::string_view extension_;
};

std::unique_ptr<Format> geotiff_format(const Ground& ground);
std::unique_ptr<Format> tiles_3d_format(const Ground& ground);

}  // namespace tafoni::bake
