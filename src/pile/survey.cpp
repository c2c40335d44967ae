// Halving boxes of blocks keeps the work in proportion to the region, however it winds through its bounds.
#include "pile/survey.h"

#include "core/fail.h"
#include "core/work.h"

#include <glm/common.hpp>

namespace tafoni::pile {
namespace {

/// Roughly, in a cube of the smallest stone's length.
constexpr double stones_per_cube = 1.1;
/// With its links, contacts and placement, and for one that is cut and so has a shape of its own.
constexpr double bytes_per_stone = 420;
constexpr double bytes_per_remnant = 2400;
constexpr double most_stones = 2e9;
/// More blocks than this take too long to look through, however few of their stones are kept.
constexpr std::size_t most_blocks = 16'000'000;
/// In lengths of the largest stone. Beyond it, doubles are too coarse to cut one.
constexpr double farthest = 1e8;

class Surveyor {
public:
    Surveyor(const Region& region, const Masonry& masonry, double margin, const Context& context)
        : region_(region), masonry_(masonry), margin_(margin), context_(context) {}

    /// From `low` to `high`, both included.
    void search(const Place& low, const Place& high) {
        if (!may_hold_stones(low, high)) return;
        const Place span = high - low;
        const int axis = span.x >= std::max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
        if (span[axis] == 0) return add(low);
        Place first_high = high;
        Place second_low = low;
        first_high[axis] = low[axis] + span[axis] / 2;
        second_low[axis] = first_high[axis] + 1;
        search(low, first_high);
        search(second_low, high);
    }

    std::vector<Place> finish() && {
        check();
        return std::move(blocks_);
    }

private:
    [[nodiscard]] bool may_hold_stones(const Place& low, const Place& high) const {
        glm::dvec3 half_sides = (glm::dvec3(high - low) / 2.0 + 1.0) * (tile_side / 2);
        for (int axis = 0; axis < 3; ++axis) {
            if (low[axis] == high[axis] && (low[axis] & 1) != 0) half_sides[axis] = odd_reach;
        }
        const glm::dvec3 middle = (middle_of(low) + middle_of(high)) / 2.0;
        return region_.may_reach(middle * masonry_.scale,
                                 (glm::length(half_sides) + margin_) * masonry_.scale.x);
    }

    /// The middles of the blocks are a fair sample of space.
    void add(const Place& place) {
        blocks_.push_back(place);
        const glm::dvec3 point = middle_of(place) * masonry_.scale;
        const double depth = region_.depth_at(point);
        const Ground& ground = region_.ground();
        const double altitude = ground.exists() ? ground.altitude_of(point) : depth;
        if (depth > 0 && altitude > 0) {
            const double cubes = tile_side / 2 / masonry_.smallest;
            const double stones = stones_per_cube * cubes * cubes * cubes;
            const bool may_be_cut = std::min(depth, altitude) < masonry_.smallest * masonry_.scale.y;
            stones_ += stones;
            bytes_ += stones * (bytes_per_stone + (may_be_cut ? bytes_per_remnant : 0));
        }
        if (blocks_.size() % 4096 == 0) check();
    }

    void check() const {
        throw_if_stopped(context_);
        if (stones_ > most_stones || blocks_.size() > most_blocks)
            fail(ErrorKind::bad_value,
                 "The region is too large for rocks so small. Give a smaller --size, or a larger "
                 "--rock-size.");
        if (bytes_ > static_cast<double>(context_.memory_budget))
            fail(ErrorKind::bad_value,
                 "The region holds over {:.0f} rocks, which is more than the memory allows. Give a smaller "
                 "--size, a larger --rock-size, or more --memory.",
                 stones_);
    }

    const Region& region_;
    const Masonry& masonry_;
    double margin_;
    const Context& context_;
    std::vector<Place> blocks_;
    double stones_ = 0;
    double bytes_ = 0;
};

}  // namespace

std::vector<Place> survey(const Region& region, const Masonry& masonry, double margin,
                          const Context& context) {
    const glm::dvec3 middle = region.bounds().centre() / masonry.scale;
    const double radius = glm::length(region.bounds().size() / masonry.scale) / 2 + margin + 2 * tile_side;
    if (glm::length(middle) + radius > farthest)
        fail(ErrorKind::bad_value,
             "The region reaches more than {:g} rocks from the origin. Bring it nearer, or give a larger "
             "--rock-size.",
             farthest);
    const auto place_at = [&](double offset) {
        return Place(glm::floor((middle * lattice_axes() + offset) / (tile_side / 2)));
    };
    Surveyor surveyor(region, masonry, margin, context);
    surveyor.search(place_at(-radius), place_at(radius));
    return std::move(surveyor).finish();
}

}  // namespace tafoni::pile
