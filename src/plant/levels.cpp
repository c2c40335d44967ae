#include "plant/levels.h"

#include "core/math.h"
#include "plant/wood_mesh.h"

namespace tafoni::plant {
namespace {

/// The most of a budget that foliage takes, in leaf and when bare. Wood has the rest.
constexpr double leafy_share = 0.66;
constexpr double bare_share = 0.4;
/// Wood gets at least this many triangles.
constexpr int least_wood = 12;
/// The budget at which a plant counts as whole.
constexpr int whole_budget = 20000;
constexpr int enlargement_bisections = 5;

}  // namespace

LevelMaker::LevelMaker(const Skeleton& skeleton, const PlantParams& params, double flare)
    : bark_(params.kind.bark),
      sway_(skeleton),
      stems_(stems_of(skeleton, sway_, flare)),
      foliage_(skeleton, sway_, card_style(params.kind.foliage.leaf, leafage_of(params)),
               has_twigs(params.kind.shape)) {}

PlantMeshes LevelMaker::level(int budget) {
    const double share = foliage_.style().opacity < 0.1 ? bare_share : leafy_share;
    const int for_foliage =
        stems_.empty() ? budget : std::min(static_cast<int>(share * budget), budget - least_wood);
    const FoliageDetail detail = foliage_.detail_within(for_foliage);
    PlantMeshes meshes = {wood_mesh(stems_, bark_, budget - detail.triangles()), foliage_.mesh(detail)};
    const FoliageDetail whole = foliage_.detail_within(whole_budget);
    const bool is_whole =
        detail.cards >= whole.cards && (detail.strips == whole.strips || detail.cards > 200);
    if (!is_whole) match_silhouette(meshes, detail);
    return meshes;
}

void LevelMaker::match_silhouette(PlantMeshes& meshes, FoliageDetail detail) {
    const FoliageDetail all = foliage_.detail_within(whole_budget);
    if (bounds_.is_empty()) {
        const PlantMeshes whole = {wood_mesh(stems_, bark_, whole_budget / 4), foliage_.mesh(all)};
        bounds_ = bounds_of(whole.foliage);
        for (const glm::vec3& position : whole.wood.positions) bounds_.add(position);
        silhouette_ = side_silhouette(whole, foliage_.style(), bounds_);
    }
    // Bisection in the logarithm, from the enlargement that would keep the cards' total area.
    detail.enlargement = std::sqrt(1.0 * all.cards / detail.cards);
    double step = 1.5;
    for (int i = 0; i < enlargement_bisections; ++i) {
        meshes.foliage = foliage_.mesh(detail);
        const bool is_too_small = side_silhouette(meshes, foliage_.style(), bounds_) < silhouette_;
        detail.enlargement *= is_too_small ? step : 1 / step;
        step = std::sqrt(step);
    }
    meshes.foliage = foliage_.mesh(detail);
}

}  // namespace tafoni::plant
