// The sizes of a planet's subdivision levels and landforms, in metres. Level 0 is the icosahedron, and each
// level halves the edges.
#pragma once

#include <tafoni/planet/params.h>

namespace tafoni::planet {

/// These sizes follow from the planet's radius, its `relief` parameter and whether it has a sea.
class PlanetScale {
public:
    explicit PlanetScale(const PlanetParams& params);

    [[nodiscard]] double radius() const { return radius_; }
    /// The mean length of an edge, in metres.
    [[nodiscard]] double spacing(int level) const;
    /// The side of a square with the mean area of a vertex, in metres.
    [[nodiscard]] double cell_size(int level) const;
    /// The level whose cell size is nearest to `spacing`, but no coarser than `base_level`, the finest that
    /// is held for the whole sphere.
    [[nodiscard]] int level_for(double spacing) const;
    [[nodiscard]] int finest_level() const { return finest_level_; }

    /// The factor on the continents' heights. Earth's mountains would not fit on a small moon.
    [[nodiscard]] double height_scale() const { return height_scale_; }
    /// 0, or far below any ground if there is no sea.
    [[nodiscard]] float sea_level() const { return sea_level_; }
    [[nodiscard]] bool has_sea() const { return sea_level_ == 0; }

private:
    double radius_;
    int finest_level_ = 0;
    double height_scale_;
    float sea_level_;
};

}  // namespace tafoni::planet
