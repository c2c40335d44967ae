// The terrain or planet whose tiles a bake writes to disk. The generator's `Surface` is a quadtree of height
// tiles, each `tile_cells` grid cells wide. A planet is baked whole. A planar terrain is endless, so only its
// window is baked: the rectangle that the recipe asks for. The pyramid (the quadtree that is written) then
// starts at a deeper level of the surface's quadtree, and this class maps between the two.
#pragma once

#include <tafoni/recipe/catalogue.h>

#include "output/bake/pyramid.h"

namespace tafoni::bake {

/// Levels and tile keys are the pyramid's: level 0 is its coarsest, at which one tile is as large as the
/// window. Two-dimensional indices and positions are (X east, Z south).
class BakeSource {
public:
    /// `wants_scatter` is set if the tiles are to hold the scatter in place of the ground.
    BakeSource(const Recipe& recipe, bool wants_scatter, const Context& context,
               const RemarkListener& remark);

    [[nodiscard]] const Surface& surface() const { return *surface_; }
    /// Only if it was wanted.
    [[nodiscard]] const Scatter& scatter() const { return scatter_.value(); }
    /// Whether a position lies in the window, or on the sphere.
    [[nodiscard]] bool holds(const glm::dvec3& position) const;
    [[nodiscard]] bool is_sphere() const { return surface_->datum().is_sphere(); }
    /// The heights in a square of `tile_cells` pixels a side, from the pixel `first`, of an equirectangular
    /// map that is `map_width` pixels wide. Only for a sphere.
    [[nodiscard]] RasterSource<float> map_heights(int map_width, const glm::ivec2& first) const {
        return map_heights_(map_width, first, tile_cells);
    }

    /// Compressed and plain tiles may share a folder, so this is no part of the fingerprint.
    [[nodiscard]] bool compresses_tiles() const { return compresses_tiles_; }
    /// A hash that differs between any two sources whose tiles differ.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    /// The finest level to bake if the user names none.
    [[nodiscard]] int default_level() const { return default_level_; }
    [[nodiscard]] int finest_level() const { return surface_->finest_level() - root_level_; }
    /// Metres between a level's samples.
    [[nodiscard]] double spacing(int level) const { return surface_->spacing(root_level_ + level); }

    /// The tiles that cover the window or the sphere at `level`.
    [[nodiscard]] IndexRect tiles_at(int level) const;
    /// Converts a key of the pyramid to that of the same tile in the surface's quadtree.
    [[nodiscard]] TileKey surface_key(const TileKey& key) const;
    /// The smallest range of a tile's samples that covers its part of the window, and whose ends are
    /// multiples of `stride`.
    [[nodiscard]] IndexRect samples_in(const TileKey& key, int stride) const;

    /// The world position and spacing of a tile's samples. Only for a plane.
    [[nodiscard]] Georeference georeference_of(const TileKey& key) const;
    /// The centre of the window, or of the sphere.
    [[nodiscard]] glm::dvec3 centre() const;

private:
    void set_window(const RasterSource<float>& window);
    /// The smallest range of a level's samples that covers the window, counted from the pyramid's corner. Its
    /// ends are multiples of `stride`.
    [[nodiscard]] IndexRect window_samples_at(int level, int stride) const;

    std::shared_ptr<const Surface> surface_;
    std::optional<Scatter> scatter_;
    decltype(Land::map_heights) map_heights_;
    bool compresses_tiles_ = false;
    std::uint64_t fingerprint_ = 0;
    /// The surface's level that is the pyramid's level 0.
    int root_level_ = 0;
    int default_level_ = 0;
    /// The surface's tile at the pyramid's north-west corner, at `root_level_`.
    Index2 north_west_tile_ = {0, 0};
    Rectangle window_;  ///< World X and Z, in metres. Unused for a sphere.
    std::shared_ptr<const MapFrame>
        map_frame_;  ///< The transform to an input DEM's map coordinates, or null.
};

}  // namespace tafoni::bake
