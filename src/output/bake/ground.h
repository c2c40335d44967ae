// What a recipe gives to bake.
#pragma once

#include <tafoni/planet/planet.h>
#include <tafoni/terrain/terrain.h>

#include "output/bake/pyramid.h"

namespace tafoni::bake {

/// A whole planet, or a window of terrain.
class Ground {
public:
    Ground(const Recipe& recipe, const Context& context, const RemarkListener& remark);

    [[nodiscard]] const Surface& surface() const { return *surface_; }
    /// Null for terrain.
    [[nodiscard]] const Planet* planet() const { return dynamic_cast<const Planet*>(surface_.get()); }

    /// It differs between grounds whose tiles do.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    /// Levels count from the pyramid's coarsest, at which one tile is as large as the window.
    [[nodiscard]] int usual_level() const { return usual_level_; }
    [[nodiscard]] int finest_level() const { return surface_->finest_level() - top_level_; }
    [[nodiscard]] double spacing(int level) const { return surface_->spacing(top_level_ + level); }

    /// The surface's tiles that a level needs.
    [[nodiscard]] Block tiles_at(int level) const;
    [[nodiscard]] TileKey surface_key(const TileKey& key) const;
    /// The samples of a tile that just cover the window, from and to multiples of `stride`.
    [[nodiscard]] Block samples_in(const TileKey& key, int stride) const;

    /// Of terrain: where a tile's samples lie.
    [[nodiscard]] Georeference place_of(const TileKey& key) const;
    /// Of the window, or of the planet.
    [[nodiscard]] glm::dvec3 centre() const;

private:
    void frame(const RasterSource<float>& window);
    /// The nodes that just cover the window, from the pyramid's corner.
    [[nodiscard]] Block nodes_at(int level, int stride) const;

    std::shared_ptr<const Surface> surface_;
    std::uint64_t fingerprint_ = 0;
    int top_level_ = 0;
    int usual_level_ = 0;
    /// The surface's tile at the pyramid's corner, at its coarsest level.
    Index corner_ = {0, 0};
    Rectangle window_;
    std::shared_ptr<const MapFrame> map_;
};

}  // namespace tafoni::bake
