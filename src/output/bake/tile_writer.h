// The interface between baking (exporting terrain as a quadtree of tile files) and a file format.
// geotiff.cpp, tiles_3d.cpp and scatter_tiles.cpp implement it.
#pragma once

#include "output/bake/bake_source.h"
#include "output/bake/tile_folder.h"

namespace tafoni::bake {

/// Cuts a `BakeSource` (a terrain or a planet) into tiles and writes them. Level 0 is the coarsest. A format
/// may override the tiling; by default it is the generator's own. Holds a reference to the source.
class TileWriter {
public:
    TileWriter(const BakeSource& source, std::string_view extension)
        : source_(source), extension_(extension) {}
    virtual ~TileWriter() = default;

    [[nodiscard]] virtual int finest_level() const { return source_.finest_level(); }
    /// Metres between a level's samples.
    [[nodiscard]] virtual double spacing(int level) const { return source_.spacing(level); }
    /// The range of tile indices at `level`.
    [[nodiscard]] virtual IndexRect tiles_at(int level) const { return source_.tiles_at(level); }

    /// The tile's path, relative to the output folder.
    [[nodiscard]] std::string file_of(const TileKey& key) const { return tile_file(key, extension_); }
    /// An estimate of the tile's file size.
    [[nodiscard]] virtual double estimated_bytes(const TileKey& key) const = 0;

    /// Any number of threads may write tiles at once.
    virtual void write_tile(const std::filesystem::path& path, const TileKey& key,
                            const Context& context) const = 0;

    /// Writes the index files, if the format has any. All tiles of `levels` must exist.
    virtual void write_index(const std::filesystem::path& /*folder*/, const std::set<int>& /*levels*/,
                             const Context& /*context*/) const {}

protected:
    [[nodiscard]] const BakeSource& source() const { return source_; }

private:
    const BakeSource& source_;
    std::string_view extension_;
};

std::unique_ptr<TileWriter> make_geotiff_writer(const BakeSource& source);
std::unique_ptr<TileWriter> make_tiles_3d_writer(const BakeSource& source);
std::unique_ptr<TileWriter> make_scatter_writer(const BakeSource& source);

}  // namespace tafoni::bake
