// A suitability map: how well the ground meets the placement rules (slope, height, water, biome and masks) of
// one layer, that is one kind of scattered stone. Two more factors thin the stones out: patches (clumps made
// by noise), and the user's mask image.
//
// The map is a square grid of nodes on each chart (the plane, or a face of the cube around a sphere),
// computed in tiles.
#pragma once

#include <tafoni/scatter/scatter.h>

#include "scatter/density_map.h"
#include "scatter/domain.h"
#include "scatter/vegetation.h"

#include <bitset>

namespace tafoni::scatter {

/// Cells along the side of a `SuitabilityTile`.
inline constexpr int suitability_tile_cells = 32;

/// Identifies a tile. Tile (x, z) starts at node `suitability_tile_cells` x (x, z) of a grid whose nodes are
/// 2^`level` metres apart.
struct SuitabilityKey {
    int layer = 0;
    int level = 0;
    int chart = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;
    int storey = 0;  ///< In a layer of plants, each storey has a map of its own.

    friend std::strong_ordering operator<=>(const SuitabilityKey&, const SuitabilityKey&) = default;
};

struct SuitabilityNode {
    SurfacePoint ground;  ///< The height and the normal.
    /// How well the node meets its most restrictive rule. At 1 stones have their full density, which falls to
    /// none at 0. Negative values lie outside the allowed range. For plants, a positive value is the
    /// fraction of their full density itself.
    float suitability = 0;
    /// A cache for `SuitabilityMap::patch_density_at`. It is negative until first computed.
    mutable float patch_density = -1;
};

struct SuitabilityTile {
    /// `suitability_tile_cells` + 1 nodes each way. Columns run along X, and rows along Z.
    Grid<SuitabilityNode> nodes;
    /// No node has a positive suitability.
    bool is_unsuitable = true;
    /// For plants, a row for each node: the relative density of each species of the storey, and then the
    /// temperature.
    Grid<float> plants;

    [[nodiscard]] std::size_t bytes() const {
        return nodes.size() * sizeof(SuitabilityNode) + plants.size() * sizeof(float);
    }
};

/// One layer's rules, applied to a surface.
class SuitabilityMap {
public:
    /// Keeps references to its arguments. Throws an Error of kind `bad_value` for an
    /// unknown biome, or for a mask without a position.
    SuitabilityMap(const ScatterLayer& layer, const Surface& surface, const SamplingDomain& domain,
                   const Random& random);

    /// Null unless the layer is of plants.
    [[nodiscard]] const Vegetation* vegetation() const { return vegetation_ ? &*vegetation_ : nullptr; }

    [[nodiscard]] SuitabilityTile tile(const SuitabilityKey& key) const;
    /// The factor by which the noise scales the density of stones: 1 inside a patch, and less between
    /// patches. `point` is the node's position. Thread-safe.
    [[nodiscard]] float patch_density_at(const SuitabilityNode& node, const ChartPoint& point) const;
    /// The brightness of the user's mask, from 0 to 1. It is 1 if there is no mask.
    [[nodiscard]] double mask_at(const glm::dvec3& position) const {
        return density_map_at(rules_, datum_, position);
    }

private:
    /// The habitats (height, normal, biome and wetness) at the nodes of a square, and at `border` more nodes
    /// on every side.
    struct HabitatGrid {
        Grid<Habitat> habitats;
        Grid<float> shore_distance;  ///< In metres, negative in water, and infinite where no shore was found.
        int border = 0;
        int shore_border = 0;  ///< How many nodes around were searched for a shore.
        double step = 0;       ///< Metres between nodes, on the ground.
    };

    /// At the nodes of a tile, or 0 if no rule reads them.
    struct HeightMasks {
        Grid<float> curvature;
        Grid<float> occlusion;
    };

    /// What the rules read of the ground around a node.
    struct Surroundings {
        double shore_distance;
        float curvature;
        float occlusion;
    };

    [[nodiscard]] bool reads_height_masks() const;
    [[nodiscard]] HeightMasks height_masks(const HabitatGrid& grid) const;
    [[nodiscard]] HabitatGrid sample_habitats(const ChartPoint& corner, double spacing, int cells,
                                              double shore_limit) const;
    /// Fills in, from a coarser grid, the distances to shores that lie beyond the border of `fine`.
    void fill_distant_shore_distances(const ChartPoint& corner, double spacing, double shore_limit,
                                      HabitatGrid& fine) const;
    [[nodiscard]] double suitability(const Habitat& habitat, const Surroundings& around,
                                     const glm::dvec3& up) const;
    /// Fills in a node's row of `SuitabilityTile::plants`, and returns its suitability. `by_rules` is that
    /// under the layer's rules alone.
    [[nodiscard]] double plant_suitability(const Storey& storey, const Habitat& habitat,
                                           double shore_distance, const glm::dvec3& position, double by_rules,
                                           std::span<float> plants) const;
    [[nodiscard]] double patch_density(const glm::dvec3& position) const;

    const ScatterRules& rules_;
    const Surface& surface_;
    const SamplingDomain& domain_;
    Datum datum_;
    PatchNoise patch_noise_;
    std::optional<Vegetation> vegetation_;
    std::bitset<256> allowed_biomes_;
    /// The greatest distance from the shore, in metres on either side, that the rules name.
    double max_shore_limit_;
};

}  // namespace tafoni::scatter
