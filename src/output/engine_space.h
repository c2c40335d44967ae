#pragma once

#include "output/engines.h"

namespace tafoni {

/// An engine's axes and units. A window's terrain has its first corner at the origin.
class EngineSpace {
public:
    EngineSpace(const EngineRules& engine, const std::optional<RasterSource<float>>& ground);

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& position) const;
    /// Whether an imported mesh must be given half a turn about the vertical to lie on the terrain.
    [[nodiscard]] bool turns_meshes() const { return axes_ != engine_.axes; }

    /// For shapes as the engine imports them.
    [[nodiscard]] Placements placements(Placements given) const;
    /// Converts the columns x, y and z, which are points or else spins.
    [[nodiscard]] Table table(Table given, bool holds_spins) const;

private:
    const EngineRules& engine_;
    glm::dmat3 axes_;
    glm::dvec3 origin_ = {0, 0, 0};
};

}  // namespace tafoni
