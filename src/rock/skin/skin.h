#pragma once

#include "rock/skeleton/skeleton.h"
#include "rock/skin/asteroid.h"
#include "rock/skin/relief.h"
#include "rock/skin/shrink_wrap.h"

#include <optional>

namespace tafoni::rock {

/// A rock's surface, as a distance along every ray from the origin of the body frame. Meshes and maps are
/// both samples of it.
class Skin {
public:
    Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random);

    /// From the body frame to the stretched one.
    [[nodiscard]] const glm::vec3& stretch() const { return stretch_; }
    [[nodiscard]] const Bedding& bedding() const { return bedding_; }

    /// Where unit vectors of the body frame meet the surface.
    [[nodiscard]] Samples along(const Vectors& rays, float spacing) const;

    /// A fresh break through the stone, over points of the plane Y = 0.
    [[nodiscard]] Samples broken_at(const Vectors& points, float spacing) const;

private:
    /// Without relief.
    [[nodiscard]] Samples body_along(const Vectors& rays, float spacing) const;

    Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random,
         Dice dice);

    glm::vec3 stretch_;
    Bedding bedding_;
    float rounding_;
    float tumbling_;
    Octaves raggedness_;
    Relief relief_;
    Relief fresh_relief_;
    std::vector<Cut> cuts_;
    std::optional<ShrinkWrap> shrink_wrap_;
    std::optional<Lobes> lobes_;
    Craters craters_;
};

}  // namespace tafoni::rock
