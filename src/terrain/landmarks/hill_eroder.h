// Erodes a landmark's hill as the land around it is: its rough shape becomes the DEM of a small terrain of
// its own, with the world's controls.
#pragma once

#include "core/cache.h"
#include "terrain/height_source.h"

namespace tafoni::terrain {

class HillEroder {
public:
    /// `style` has the world's controls. Its input and its landmarks are ignored.
    explicit HillEroder(TerrainParams style);

    [[nodiscard]] const TerrainParams& style() const { return style_; }

    /// A hill's terrain, whose origin is its DEM's first node.
    struct Eroded {
        std::shared_ptr<const Heightfield> dem;
        LatticeLevels lattice;
        std::unique_ptr<const HeightSource> source;

        [[nodiscard]] static std::size_t bytes();
    };

    /// Only those of a few hills are kept at a time.
    [[nodiscard]] std::shared_ptr<const Eroded> eroded(const std::shared_ptr<const Heightfield>& dem) const;

private:
    TerrainParams style_;
    mutable Cache<const Heightfield*, Eroded> kept_;
};

}  // namespace tafoni::terrain
