// Converts positions and rotations from Tafoni's coordinate system (metres, right-handed: X east, Y up, Z
// south) to a game engine's.
#pragma once

#include "core/vector_math.h"
#include "output/engines.h"

namespace tafoni {

/// An engine's axes and units. If a terrain is exported, its `heightmap` is given, and the origin moves to
/// the corner at which the engine starts a terrain: the north-west one, or the south-west one for Unity.
class EngineSpace {
public:
    EngineSpace(const EngineRules& engine, const std::optional<RasterSource<float>>& heightmap);

    [[nodiscard]] glm::dvec3 point(const glm::dvec3& position) const;
    /// Whether an imported mesh must be rotated by 180 degrees about the vertical to line up with the
    /// terrain.
    [[nodiscard]] bool rotates_meshes() const { return axes_ != engine_.axes; }

    /// Converts the positions and rotations of mesh instances. The resulting rotations apply to meshes as the
    /// engine's importer orients them.
    [[nodiscard]] Placements placements(Placements original) const;
    /// Converts the columns x, y and z, which hold positions or, with `holds_spins`, angular velocities, and
    /// the lengths width and depth.
    [[nodiscard]] Table table(Table original, bool holds_spins) const;

private:
    const EngineRules& engine_;
    glm::dmat3 axes_;                ///< The columns are Tafoni's X, Y and Z in the engine's axes.
    glm::dvec3 origin_ = {0, 0, 0};  ///< In Tafoni's coordinates.
};

}  // namespace tafoni
