// Bisecting boxes of blocks keeps the work proportional to the region's volume, even if the region winds
// through large bounds.
#include "pile/block_search.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::pile {
namespace {

/// The approximate number of stones in a cube of the smallest stone's length.
constexpr double stones_per_cube = 1.1;
/// Memory estimates: for a stone with its contacts and placement, and the extra for a remnant (a stone cut at
/// the pile's boundary), which has a shape of its own.
constexpr double bytes_per_stone = 420;
constexpr double bytes_per_remnant = 2400;
constexpr double max_stones = 2e9;
/// More blocks than this take too long to search, however few of their stones are selected.
constexpr std::size_t max_blocks = 16'000'000;
/// The limit on distance from the origin, in tile space. Farther out, doubles are too coarse to cut a stone.
constexpr double max_origin_distance = 1e8;

class BlockSearch {
public:
    BlockSearch(const RegionSolid& region, const StoneSettings& settings, double margin,
                const Context& context)
        : region_(region), settings_(settings), margin_(margin), context_(context) {}

    /// Searches the blocks from `low` to `high`, both included.
    void search(const BlockCoord& low, const BlockCoord& high) {
        assert(low.x <= high.x && low.y <= high.y && low.z <= high.z);
        if (!may_hold_stones(low, high)) return;
        const BlockCoord span = high - low;
        const int axis = span.x >= std::max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
        if (span[axis] == 0) return add(low);
        BlockCoord first_high = high;
        BlockCoord second_low = low;
        first_high[axis] = low[axis] + span[axis] / 2;
        second_low[axis] = first_high[axis] + 1;
        search(low, first_high);
        search(second_low, high);
    }

    std::vector<BlockCoord> finish() && {
        check_limits();
        return std::move(blocks_);
    }

private:
    /// A conservative test of the bounding sphere of the blocks from `low` to `high`.
    [[nodiscard]] bool may_hold_stones(const BlockCoord& low, const BlockCoord& high) const {
        glm::dvec3 half_sides = (glm::dvec3(high - low) / 2.0 + 1.0) * (tile_side / 2);
        // A block at an odd coordinate lies between two lattice corners, and is thinner along that axis.
        for (int axis = 0; axis < 3; ++axis) {
            if (low[axis] == high[axis] && (low[axis] & 1) != 0) half_sides[axis] = max_odd_extent;
        }
        const glm::dvec3 centre = (block_centre(low) + block_centre(high)) / 2.0;
        return region_.may_intersect(centre * settings_.scale,
                                     (math::length(half_sides) + margin_) * settings_.scale.x);
    }

    /// Adds a block. If its centre is in the region and above the ground, its stones count towards the
    /// estimates of stones and memory.
    void add(const BlockCoord& coord) {
        blocks_.push_back(coord);
        const glm::dvec3 point = block_centre(coord) * settings_.scale;
        const double depth = region_.depth_at(point);
        const GroundSurface& ground = region_.ground();
        const double altitude = ground.exists() ? ground.altitude_of(point) : depth;
        if (depth > 0 && altitude > 0) {
            // On average, a block is a cube with half the side of a lattice cell.
            const double cubes_across = tile_side / 2 / settings_.smallest;
            const double stones = stones_per_cube * cubes_across * cubes_across * cubes_across;
            const bool may_be_cut = std::min(depth, altitude) < settings_.smallest * settings_.scale.y;
            stones_ += stones;
            bytes_ += stones * (bytes_per_stone + (may_be_cut ? bytes_per_remnant : 0));
        }
        if (blocks_.size() % 4096 == 0) check_limits();
    }

    void check_limits() const {
        throw_if_stopped(context_);
        if (stones_ > max_stones || blocks_.size() > max_blocks)
            fail(ErrorKind::bad_value,
                 "The region is too large for rocks so small. Give a smaller --size, or a larger "
                 "--rock-size.");
        if (bytes_ > static_cast<double>(context_.memory_budget))
            fail(ErrorKind::bad_value,
                 "The region holds over {:.0f} rocks, which is more than the memory allows. Give a smaller "
                 "--size, a larger --rock-size, or more --memory.",
                 stones_);
    }

    const RegionSolid& region_;
    const StoneSettings& settings_;
    double margin_;
    const Context& context_;
    std::vector<BlockCoord> blocks_;
    double stones_ = 0;  ///< The estimated number of stones in `blocks_`.
    double bytes_ = 0;   ///< The estimated memory that they need.
};

}  // namespace

std::vector<BlockCoord> find_blocks(const RegionSolid& region, const StoneSettings& settings, double margin,
                                    const Context& context) {
    const glm::dvec3 centre = region.bounds().centre() / settings.scale;
    const double radius = math::length(region.bounds().size() / settings.scale) / 2 + margin + 2 * tile_side;
    if (math::length(centre) + radius > max_origin_distance)
        fail(ErrorKind::bad_value,
             "The region reaches more than {:g} rocks from the origin. Bring it nearer, or give a larger "
             "--rock-size.",
             max_origin_distance);
    // Search the cube, in the lattice's frame, that holds the region's bounding sphere.
    const auto block_at_offset = [&](double offset) {
        return BlockCoord(glm::floor((centre * lattice_axes() + offset) / (tile_side / 2)));
    };
    BlockSearch finder(region, settings, margin, context);
    finder.search(block_at_offset(-radius), block_at_offset(radius));
    return std::move(finder).finish();
}

}  // namespace tafoni::pile
