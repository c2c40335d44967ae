#pragma once

#include "planet/base.h"
#include "planet/eroded/atlas.h"

namespace tafoni::planet {

/// A planet's heights at the vertices of every level, by its method. Patches, maps and points are all read
/// through this.
class Ground {
public:
    /// `base` must outlive it.
    Ground(const Base& base, std::size_t cache_bytes);
    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;

    /// Any region of any level, ghosts included.
    [[nodiscard]] RegionTask heights() const { return std::bind_front(&Fractal::read, &fractal_); }
    /// Null unless the planet is eroded.
    [[nodiscard]] const Atlas* atlas() const { return atlas_ ? &*atlas_ : nullptr; }

private:
    void read_drained(int level, int sheet, const Region& region, GridView<float> out) const;

    const Base& base_;
    std::optional<Atlas> atlas_;
    Fractal fractal_;
};

}  // namespace tafoni::planet
