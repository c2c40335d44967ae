// A planet's heights at the vertices of every subdivision level of its icosphere, whichever method generates
// them. Vertices are read as regions of a *sheet*: one of the icosahedron's ten rhombi.
#pragma once

#include "planet/base.h"
#include "planet/eroded/tile_cache.h"

namespace tafoni::planet {

/// All of a planet's outputs read their heights through this class.
class PlanetHeights {
public:
    /// `base`, the data computed once for the whole planet, must outlive this object.
    PlanetHeights(const PlanetBase& base, std::size_t cache_bytes);
    PlanetHeights(const PlanetHeights&) = delete;
    PlanetHeights& operator=(const PlanetHeights&) = delete;

    /// A function that reads any region of any level, even one that extends into neighbouring sheets.
    [[nodiscard]] RegionFunction reader() const { return std::bind_front(&SphereFractal::read, &fractal_); }
    /// Null unless the planet is eroded.
    [[nodiscard]] const ErodedTileCache* tile_cache() const { return tile_cache_ ? &*tile_cache_ : nullptr; }

private:
    /// Reads an eroded level, with the beds of narrow rivers cut in.
    void read_eroded(int level, int sheet, const Region& region, GridView<float> out) const;
    /// Adds craters and crags to a level that is too fine to be eroded.
    void finish_fine_level(int level, int sheet, const Region& region, GridView<float> heights) const;

    const PlanetBase& base_;
    std::optional<ErodedTileCache> tile_cache_;
    SphereFractal fractal_;  ///< Refines the finest eroded level, or else the continents.
};

}  // namespace tafoni::planet
