#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

#include "terrain/lattice.h"

#include <glm/vec3.hpp>

#include <compare>
#include <cstdint>
#include <vector>

namespace tafoni::terrain {

/// The ground and its water at the nodes of a region.
struct Waters {
    /// Leaves the values unset.
    explicit Waters(const Region& region)
        : ground(region.width, region.height),
          kind(region.width, region.height),
          surface(region.width, region.height),
          area(region.width, region.height),
          firmness(region.width, region.height),
          thread(region.width, region.height) {}

    Grid<float> ground;
    /// What kind there is: a `relief::Water`.
    Grid<std::uint8_t> kind;
    /// Its surface, or the ground where there is none.
    Grid<float> surface;
    /// Square metres that drain through the node.
    Grid<float> area;
    /// 1 on bedrock, and 0 on valley floors.
    Grid<float> firmness;
    /// Of a river too narrow to have a shore at this level, its width in cells. Elsewhere 0.
    Grid<float> thread;
};

/// A river's way from one node to the next.
struct RiverStep {
    /// Z comes first, so that nodes sort row by row.
    struct Node {
        std::int64_t z;
        std::int64_t x;

        friend std::strong_ordering operator<=>(const Node&, const Node&) = default;
    };

    Node node;
    Node next;
    /// The lattice node at its lower end. It is `next`, unless the rivers run on another lattice.
    Node foot;
    glm::dvec3 from;
    glm::dvec3 to;
    float area;
    float width;
};

/// Whether what is made for a request is worth keeping for the next.
enum class Reuse { likely, unlikely };

/// A method's heights at the nodes of every level. Windows, tiles and points are all read through this.
class Ground {
public:
    virtual ~Ground() = default;

    /// `out` is the region's size. Runs on the calling thread, which must be in the standard float mode.
    virtual void heights(int level, const Region& region, GridView<float> out, Reuse reuse) const = 0;

    /// The level that holds the water for the heights of `level`, which is that or a coarser one.
    [[nodiscard]] virtual int water_level(int level) const { return level; }
    [[nodiscard]] virtual Waters waters(int level, const Region& region, Reuse reuse) const = 0;

    [[nodiscard]] virtual std::vector<RiverStep> rivers(int /*level*/, const Region& /*region*/,
                                                        Reuse /*reuse*/) const {
        return {};
    }

    /// The nodes that each thread had best ask for at once, to stay within the context's memory.
    [[nodiscard]] virtual Extent<int> usual_block(const Context& context) const = 0;
    /// Does the work that the blocks of a large region would share, on all threads.
    virtual void prepare(int /*level*/, const Region& /*region*/, const Context& /*context*/) const {}
    /// Of a window of so many nodes.
    [[nodiscard]] virtual Reuse reuse(double /*nodes*/) const { return Reuse::unlikely; }
    /// The memory that it holds now, beside the user's grid.
    [[nodiscard]] virtual std::size_t bytes() const { return 0; }

    [[nodiscard]] Grid<float> heights(int level, const Region& region) const {
        Grid<float> grid(region.width, region.height);
        heights(level, region, grid.view(), Reuse::likely);
        return grid;
    }
};

}  // namespace tafoni::terrain
