// Cuts a plant's levels of detail from its skeleton.
#pragma once

#include "plant/foliage.h"
#include "plant/silhouette.h"
#include "plant/stems.h"

namespace tafoni::plant {

class LevelMaker {
public:
    LevelMaker(const Skeleton& skeleton, const PlantParams& params, double flare);

    [[nodiscard]] std::span<const Stem> stems() const { return stems_; }
    [[nodiscard]] const Foliage& foliage() const { return foliage_; }

    /// Wood and foliage within `budget` triangles. If cards must go, the rest are enlarged until they hide as
    /// much as all did.
    [[nodiscard]] PlantMeshes level(int budget);

private:
    /// Enlarges the cards of `meshes`, which has `detail`, until its silhouette is the whole plant's.
    void match_silhouette(PlantMeshes& meshes, FoliageDetail detail);

    PlantBark bark_;
    Sway sway_;
    std::vector<Stem> stems_;
    Foliage foliage_;
    /// The whole plant's bounds and silhouette, once a level has needed them.
    Box bounds_;
    double silhouette_ = 0;
};

}  // namespace tafoni::plant
