// How well the ground suits a layer, on a lattice in each chart.
#pragma once

#include <tafoni/scatter/scatter.h>

#include "scatter/space.h"

#include <bitset>

namespace tafoni::scatter {

/// Cells along the side of a field.
inline constexpr int field_cells = 32;

/// Field (x, z) starts at node `field_cells` x (x, z) of a lattice whose nodes are 2^`level` metres apart.
struct FieldKey {
    int layer = 0;
    int level = 0;
    int chart = 0;
    std::int64_t x = 0;
    std::int64_t z = 0;

    friend std::strong_ordering operator<=>(const FieldKey&, const FieldKey&) = default;
};

struct FieldNode {
    SurfacePoint ground;
    /// How far it is inside the tightest rule: 0 at the limit, and 1 where stones no longer thin out.
    float leeway = 0;
    /// Negative until `Welcome::richness_at` is asked, since most nodes of large, rare stones never are.
    mutable float richness = -1;
};

struct Field {
    Grid<FieldNode> nodes;
    /// No node has any leeway.
    bool is_barren = true;

    [[nodiscard]] std::size_t bytes() const { return nodes.size() * sizeof(FieldNode); }
};

/// One layer's rules, applied to a surface.
class Welcome {
public:
    /// All that it is given must outlive it. Throws an Error of kind `bad_value` for an unknown biome, or a
    /// mask that lies nowhere.
    Welcome(const ScatterRules& rules, const Surface& surface, const Space& space, const Random& random);

    [[nodiscard]] Field field(const FieldKey& key) const;
    /// 1 in a patch, and less between them. `place` is the node's. Any number of threads may ask at once.
    [[nodiscard]] float richness_at(const FieldNode& node, const ChartPlace& place) const;
    /// From 0 to 1.
    [[nodiscard]] double mask_at(const glm::dvec3& position) const;

private:
    /// A survey from `border` nodes before a node of the lattice of that spacing, to as many past `cells`
    /// more.
    struct Survey {
        Grid<Habitat> habitats;
        Grid<float> shore;
        int border = 0;
    };

    [[nodiscard]] Survey survey(const ChartPlace& corner, double spacing, int cells) const;
    /// Fills in the distances to shores that are too far for a field's own survey to see.
    void find_far_shores(const ChartPlace& corner, double spacing, Survey& near) const;
    [[nodiscard]] double leeway(const Habitat& habitat, double shore, const glm::dvec3& up) const;
    [[nodiscard]] double richness(const glm::dvec3& position) const;

    const ScatterRules& rules_;
    const Surface& surface_;
    const Space& space_;
    Datum datum_;
    std::array<Random, 3> patches_;
    std::bitset<256> biomes_;
    /// The farthest from the shore, on either side, that a limit lies.
    double shore_reach_;
};

}  // namespace tafoni::scatter
