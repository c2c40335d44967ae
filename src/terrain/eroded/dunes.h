// Sand dunes, which bury the gentle ground of a terrain. Ridges lie across the wind, with a long windward
// slope and a *slip face* at the angle of repose. Small ridges ride on the backs of large ones. Dunes are
// laid over the finished heights of every level, so their brinks stay sharp, and they need not drain.
#pragma once

#include <tafoni/terrain/params.h>

#include "relief/land_grid.h"
#include "relief/style.h"
#include "terrain/lattice_levels.h"

#include <functional>
#include <span>

namespace tafoni::terrain {

class Dunes {
public:
    /// Reads the land of the `base_level`, on which the sand lies.
    using LandReader = std::function<relief::LandGrid(const Region& region)>;

    /// `drained` has the styles of the terrain's levels.
    Dunes(const TerrainParams& params, const LatticeLevels& lattice,
          std::span<const relief::LevelStyle> drained);

    /// The coarsest level that has dunes.
    [[nodiscard]] int base_level() const { return base_level_; }
    [[nodiscard]] bool lie_on(int level) const { return height_scale_ > 0 && level >= base_level_; }

    /// Buries `heights`, which are those of `region`. Returns how far each node is sand, from 0 to 1.
    relief::NodeField<float> bury(int level, const Region& region, const LandReader& read_land,
                                  GridView<float> heights) const;

private:
    struct Train;
    struct Surface;

    /// Smooth noise whose features are `lobes` of the train's lobes wide.
    [[nodiscard]] relief::NodeField<float> noise(int level, const Region& region, const Train& train,
                                                 std::string_view label, double lobes) const;
    /// How far the train's ridges lie upwind of straight lines, in wavelengths.
    [[nodiscard]] relief::NodeField<float> lags(int level, const Region& region, const Train& train) const;
    /// The factor by which those lags bring the ridges together.
    [[nodiscard]] relief::NodeField<float> crowding(int level, const Region& region, const Train& train,
                                                    const glm::vec2& downwind) const;
    /// Raises `surface` to the ridges of `train`, where they are higher. `cover` scales them.
    void add_train(int level, const Train& train, const relief::NodeField<float>& cover,
                   Surface& surface) const;

    Random random_;
    LatticeLevels lattice_;
    int base_level_;
    float min_river_area_;
    float height_scale_;
    double wind_;  ///< The direction that it blows from, in degrees clockwise from north.
};

}  // namespace tafoni::terrain
