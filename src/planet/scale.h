#pragma once

#include <tafoni/planet/params.h>

namespace tafoni::planet {

/// How large a planet's levels and landforms are.
class Scale {
public:
    explicit Scale(const PlanetParams& params);

    [[nodiscard]] double radius() const { return radius_; }
    /// The mean length of an edge, in metres.
    [[nodiscard]] double spacing(int level) const;
    /// The side of a square as large as a vertex's share of the area.
    [[nodiscard]] double cell(int level) const;
    /// The level whose spacing is nearest, from the base to the finest.
    [[nodiscard]] int level_for(double spacing) const;
    [[nodiscard]] int finest_level() const { return finest_level_; }

    /// What continents' heights are multiplied by. Earth's mountains would not fit on a small moon.
    [[nodiscard]] double stature() const { return stature_; }
    /// 0, or far below any ground if there is no sea.
    [[nodiscard]] float sea_level() const { return sea_level_; }
    [[nodiscard]] bool has_sea() const { return sea_level_ == 0; }

private:
    double radius_;
    int finest_level_ = 0;
    double stature_;
    float sea_level_;
};

}  // namespace tafoni::planet
