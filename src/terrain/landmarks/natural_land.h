// The land that landmarks are laid on: endless terrain, or a planet.
#pragma once

#include "terrain/has_dunes.h"
#include "terrain/landmarks/chart.h"
#include "terrain/landmarks/hill_eroder.h"

#include <string>

namespace tafoni::terrain {

/// A *place* is what the user writes: X and Z, or on a planet degrees north and east.
class NaturalLand {
public:
    /// `style` has the controls with which the land was made. Unless `may_pond`, hollows are left as they
    /// are.
    explicit NaturalLand(const TerrainParams& style, bool may_pond = true)
        : lattice(style),
          eroder(std::make_shared<const HillEroder>(style)),
          drains(may_pond && style.method == TerrainMethod::eroded && !has_dunes(style)) {}
    virtual ~NaturalLand() = default;

    [[nodiscard]] virtual Chart chart_around(const glm::dvec2& place) const = 0;
    [[nodiscard]] virtual glm::dvec3 point_at(const glm::dvec2& place) const = 0;
    [[nodiscard]] virtual std::string place_text(const glm::dvec3& point) const = 0;
    /// The land at the nodes of `lattice`, on that chart.
    [[nodiscard]] virtual std::shared_ptr<const HeightSource> source_on(const Chart& chart) const = 0;

    const LatticeLevels lattice;
    const std::shared_ptr<const HillEroder> eroder;
    const bool drains;  ///< Whether it has no dry hollows.
};

}  // namespace tafoni::terrain
