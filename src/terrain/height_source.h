// The interface between a terrain and the method that generates its heights, water and rivers.
//
// Heights lie on a *lattice*: an endless square grid of nodes for each level of detail. Level 0 is the
// coarsest, and each level halves the spacing. A `Region` is a rectangle of one level's nodes, with X east
// and Z south. A *drained* level is one that has its own rivers and lakes.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

#include "terrain/lattice_levels.h"

#include <glm/vec3.hpp>

#include <compare>
#include <cstdint>
#include <vector>

namespace tafoni::terrain {

/// The ground and its water at the nodes of a region, one grid for each quantity.
struct WaterGrids {
    /// Leaves the values unset, but for a mantle of 0.
    explicit WaterGrids(const Region& region)
        : ground(region.width, region.height),
          kind(region.width, region.height),
          surface(region.width, region.height),
          area(region.width, region.height),
          firmness(region.width, region.height),
          narrow_width(region.width, region.height),
          soil(region.width, region.height, 0),
          sediment(region.width, region.height, 0) {}

    Grid<float> ground;  ///< Heights in metres.
    /// A `relief::Water`: dry, river, lake and so on.
    Grid<std::uint8_t> kind;
    /// The height of the water surface, or of the ground where it is dry.
    Grid<float> surface;
    /// The drainage area, in square metres.
    Grid<float> area;
    /// The multiplier on finer detail: about 1 on bedrock, and 0 on valley floors.
    Grid<float> firmness;
    /// The width in cells of a river that is too narrow to have a shore at this level. Elsewhere 0.
    Grid<float> narrow_width;
    /// The mantle of loose ground, as in `relief::WaterSample`.
    Grid<float> soil;
    Grid<float> sediment;
};

/// The stretch of a river from one node to the neighbour that it drains to.
struct RiverSegment {
    /// Z comes first, so that nodes sort row by row.
    struct NodeId {
        std::int64_t z;
        std::int64_t x;

        friend std::strong_ordering operator<=>(const NodeId&, const NodeId&) = default;
    };

    NodeId node;  ///< The upstream node.
    NodeId next;  ///< The downstream node, which is the `node` of the following segment.
    /// The lattice node at the downstream end. It equals `next`, except on a landing site (a terrain that
    /// maps part of a planet), where `node` and `next` identify the planet's vertices.
    NodeId end_node;
    /// The world positions of the upstream and downstream ends.
    glm::dvec3 from;
    glm::dvec3 to;
    /// The drainage area in square metres, and the width in metres.
    float area;
    float width;
    /// How far `from` and `to` stand above the water, where they cross a hollow of a DEM so as not to rise.
    glm::dvec2 clearances{0};
    /// False where the ground is a DEM's own, which no river cuts.
    bool has_bed = true;
};

/// A hint: whether the data computed for a request is worth caching for later requests.
enum class Reuse { likely, unlikely };

/// Generates heights at the nodes of every level. Windows (the grids that users request), tiles and points
/// are all read through this interface.
class HeightSource {
public:
    virtual ~HeightSource() = default;

    /// Fills `out`, which is the region's size. Runs on the calling thread, which must hold a
    /// `StandardFloatMode`.
    virtual void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const = 0;

    /// The level that holds the water for `level`: the same level, or the finest drained level if that is
    /// coarser.
    [[nodiscard]] virtual int drained_level(int level) const { return level; }
    /// The ground and water of `region`. `level` must be its own `drained_level`.
    [[nodiscard]] virtual WaterGrids read_water(int level, const Region& region, Reuse reuse) const = 0;

    /// The river segments that start in `region`. `level` must be its own `drained_level`.
    [[nodiscard]] virtual std::vector<RiverSegment> rivers(int /*level*/, const Region& /*region*/,
                                                           Reuse /*reuse*/) const {
        return {};
    }

    /// How many nodes (a *block*) each thread should request at once, to stay within the context's memory
    /// budget.
    [[nodiscard]] virtual Extent<int> preferred_block_size(const Context& context) const = 0;
    /// Blocks cost least if their edges lie on multiples of this many nodes, a power of two.
    [[nodiscard]] virtual int block_alignment() const { return 1; }
    /// Precomputes, on all threads, the data that the blocks of a large region share.
    virtual void prepare(int /*level*/, const Region& /*region*/, const Context& /*context*/) const {}
    /// The caching hint for a window that covers this many nodes.
    [[nodiscard]] virtual Reuse reuse(double /*nodes*/) const { return Reuse::unlikely; }
    /// The bytes currently held, not counting the user's elevation grid.
    [[nodiscard]] virtual std::size_t bytes() const { return 0; }

    [[nodiscard]] Grid<float> heights(int level, const Region& region) const {
        Grid<float> grid(region.width, region.height);
        heights(level, region, grid.view(), Reuse::likely);
        return grid;
    }
};

/// The source of the parameters' method. It knows nothing of their landmarks, and any guide must have been
/// carved.
std::unique_ptr<const HeightSource> make_height_source(const TerrainParams& params,
                                                       const LatticeLevels& lattice, std::size_t cache_bytes,
                                                       const Context& context);

}  // namespace tafoni::terrain
