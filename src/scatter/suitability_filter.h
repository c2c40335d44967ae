// Thins the candidates (random positions for stones) of the hard-core sampler by slope, height, water, biome,
// noise patches and the user's mask.
//
// Each layer (kind of stone) has a suitability map: a tiled grid of nodes that say how well the ground meets
// its rules, from 0 or less for not at all to 1 for fully. `Scatter::World`, the scatter's shared state,
// caches the tiles.
#pragma once

#include "scatter/hard_core.h"
#include "scatter/world.h"

#include <map>

namespace tafoni::scatter {

/// Applies every layer's suitability map. A size class (a narrow range of diameters) always reads the ground
/// at the same spacing, so its stones do not depend on the query.
class SuitabilityFilter final : public CandidateFilter {
public:
    explicit SuitabilityFilter(const Scatter::World& world) : world_(world) {}

    /// True only if the ground is unsuitable throughout a cell of the sampler's grid.
    bool rejects_cell(const SizeClass& size_class, const ChartCell& cell) override;
    /// The fraction of the full density of stones that is wanted at the candidate.
    double relative_density(const Candidate& candidate) override;

    /// The ground under the candidate, at the spacing of its size class.
    SurfacePoint ground_at(const Candidate& candidate);

    struct PlantChoice {
        int species;  ///< Among those of its storey.
        float temperature;
    };
    /// What a candidate of a storey grows into, by a uniform random `u` in [0, 1).
    PlantChoice plant_at(const Candidate& candidate, double u);

private:
    /// The four nodes around a point, and their bilinear weights. Corner i is at (i & 1, i >> 1) in X and Z.
    struct BilinearStencil {
        std::array<const SuitabilityNode*, 4> nodes;
        std::array<float, 4> weights;
        /// The first node's coordinates on the chart (the plane, or a face of a sphere's cube map), and the
        /// metres between nodes.
        glm::dvec3 origin;
        double spacing;

        /// The weighted sum of `value(corner)` for corners 0 to 3.
        template <class T, class Value>
        [[nodiscard]] T blend(const Value& value) const {
            return (value(0) * weights[0] + value(1) * weights[1]) +
                   (value(2) * weights[2] + value(3) * weights[3]);
        }
    };

    const SuitabilityTile& tile(const SuitabilityKey& key);
    BilinearStencil stencil_at(const SizeClass& size_class, const ChartPoint& point);

    const Scatter::World& world_;
    /// Holds every tile used so far, even if the shared cache evicts it.
    std::map<SuitabilityKey, std::shared_ptr<const SuitabilityTile>> tiles_;
    /// The tile used last, which saves most look-ups in `tiles_`.
    SuitabilityKey last_key_;
    const SuitabilityTile* last_tile_ = nullptr;
};

/// The farthest in metres that a change of the ground can matter to a stone.
double ground_reach(const Scatter::World& world);

}  // namespace tafoni::scatter
