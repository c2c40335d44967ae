// Darts are thrown from the largest to the smallest, so that each size fills the gaps among the last.
#include "pile/block.h"

#include "core/math.h"
#include "pile/obstacle_grid.h"

#include <algorithm>
#include <unordered_map>

namespace tafoni::pile {
namespace {

/// For each cube of the smallest stone's length, from a loose pile to a fitted one. More leave fewer gaps.
constexpr Range darts_per_cube = {14, 40};
/// This share of them is larger than the smallest, and their number falls with this power of their size. It
/// gives each doubling of size about as much of the volume.
constexpr double larger_share = 0.7;
constexpr double size_exponent = 4.6;
constexpr int size_steps = 24;
/// The room that a dart needs to be tried at all, as a share of its length.
constexpr double least_room = 0.1;

/// A corner's stone whose centre is within this share of its length of one border is a phantom: it takes up
/// room and is then dropped. The holes let the edges lay large stones across the border, so that it does not
/// show.
constexpr double phantom_margin = 0.22;
/// It is this share of its length farther from any other border, or the hole would fall to a face or an
/// interior. There are many kinds of those, so each of their stones costs many shapes.
constexpr double phantom_clearance = 0.6;
/// How far along an odd axis darts fall, and stones reach. An edge fills the holes of phantoms, so it has the
/// most, in lengths of the largest stone. A face and an interior fill cracks, and go by the smallest.
constexpr Range edge_depths = {0.5, odd_reach};
constexpr Range crack_depths = {1.05, 2.1};

/// A box about the block's middle, along the lattice's axes.
glm::dvec3 half_sides_of(BlockKind kind, double smallest, double Range::*depth) {
    const double most = edge_depths.*depth;
    glm::dvec3 half_sides(tile_side / 2);
    for (int axis = 0; axis < 3; ++axis) {
        if (kind.is_odd(axis))
            half_sides[axis] = kind.rank() == 1 ? most : std::min(crack_depths.*depth * smallest, most);
    }
    return half_sides;
}

/// The territory, within `reach` along the odd axes.
std::vector<Plane> fences_of(BlockKind kind, const glm::dvec3& reach) {
    std::vector<Plane> fences = kind.territory();
    for (int side = 0; side < 6; ++side) {
        if (kind.is_odd(side / 2))
            fences.push_back({lattice_axes()[side / 2] * (side % 2 == 0 ? -1.0 : 1.0), reach[side / 2]});
    }
    return fences;
}

/// For a dart of a corner.
bool is_phantom_at(const glm::dvec3& point, double length) {
    const glm::dvec3 depths = longest_first(tile_side / 2 - glm::abs(point * lattice_axes()));
    return depths.z < phantom_margin * length && depths.y > depths.z + phantom_clearance * length;
}

class Filler {
public:
    Filler(BlockKind kind, const Masonry& masonry, const Random& random)
        : masonry_(masonry),
          reach_(half_sides_of(kind, masonry.smallest, &Range::high)),
          fences_(fences_of(kind, reach_)),
          has_phantoms_(kind.rank() == 0),
          half_sides_(half_sides_of(kind, masonry.smallest, &Range::low)),
          grid_(reach_, std::max(0.8 * masonry.smallest, 0.16)),
          dice_(random) {}

    void heed(const Block& block, int step) {
        const glm::dvec3 middle = middle_of(step_of(step));
        for (std::uint32_t number = 0; number < block.stones.size(); ++number) {
            const Stone& stone = block.stones[number];
            if (const Obstacle* added = grid_.add({&stone, middle + stone.centre}))
                owners_[added] = {step, number};
        }
    }

    void throw_darts() {
        const double smallest = masonry_.smallest;
        const double darts_each =
            math::mix(darts_per_cube.low, darts_per_cube.high, masonry_.fit * masonry_.fit);
        const double larger = larger_share * darts_each / (smallest * smallest * smallest);
        double thrown = 0;
        for (int step = 0; step <= size_steps; ++step) {
            const double length = math::pow(smallest, static_cast<double>(step) / size_steps);
            const double density = step < size_steps ? larger * math::pow(smallest / length, size_exponent)
                                                     : larger / larger_share;
            const glm::dvec3 half_sides = half_sides_ + (has_phantoms_ ? phantom_margin * length / 2 : 0);
            const double darts = (density - thrown) * 8 * half_sides.x * half_sides.y * half_sides.z;
            for (int left = static_cast<int>(darts + dice_.uniform()); left > 0; --left) {
                const glm::dvec3 point = lattice_axes() * (half_sides * point_in_cube());
                if (!grid_.is_crowded(point, least_room * length)) try_stone(point, length);
            }
            thrown = density;
        }
    }

    Block finish() && {
        block_.contacts.resize(stones_.size());
        for (int step = 0; step < step_count; ++step) {
            for (const Touch& touch : block_.touches[step]) {
                block_.contacts[touch.stone].push_back(touch.contact);
                if (step == no_step) block_.contacts[touch.earlier].push_back(touch.reverse);
            }
        }
        std::ranges::move(stones_, std::back_inserter(block_.stones));
        return std::move(block_);
    }

private:
    struct Owner {
        int step;
        std::uint32_t stone;
    };

    glm::dvec3 point_in_cube() {
        constexpr int bits = 21;
        constexpr std::uint64_t mask = (1U << bits) - 1;
        const std::uint64_t word = dice_.bits();
        return glm::dvec3(word & mask, word >> bits & mask, word >> 2 * bits & mask) * (2.0 / mask) - 1.0;
    }

    [[nodiscard]] double depth_within_fences(const glm::dvec3& point) const {
        double depth = tile_side;
        for (const Plane& border : fences_) depth = std::min(depth, -border.height_of(point));
        return depth;
    }

    [[nodiscard]] bool trespasses(const Stone& stone) const {
        return std::ranges::any_of(fences_, [&](const Plane& border) {
            const double room = -border.height_of(stone.centre);
            return room < stone.radius && room < stone.volume.reach_along(border.normal);
        });
    }

    void try_stone(const glm::dvec3& point, double length) {
        const bool is_phantom = has_phantoms_ && is_phantom_at(point, length);
        if (!is_phantom && depth_within_fences(point) < least_room * length) return;
        Blank blank(point, length, masonry_, dice_);
        const std::span<const Plane> fences = is_phantom ? std::span<const Plane>() : fences_;
        if (!settle(blank, grid_.near(point, settling_reach(blank)), fences, masonry_)) return;
        const Obstacles obstacles = grid_.near(blank.centre, carving_reach(blank));
        std::optional<Stone> stone = carve(blank, obstacles, masonry_, dice_);
        if (!stone) return;
        if (is_phantom) {
            const Stone& phantom = phantoms_.emplace_back(std::move(*stone));
            grid_.add({&phantom, phantom.centre});
        } else if (!trespasses(*stone)) {
            lay(std::move(*stone), obstacles);
        }
    }

    void lay(Stone made, Obstacles obstacles) {
        const auto number = static_cast<std::uint32_t>(stones_.size());
        const Stone& stone = stones_.emplace_back(std::move(made));
        for (const Obstacle* obstacle : obstacles) {
            const std::optional<Contact> contact = contact_between(stone, *obstacle, masonry_);
            const auto owner = contact ? owners_.find(obstacle) : owners_.end();
            if (owner == owners_.end()) continue;
            const Contact reverse = {contact->point + stone.centre - obstacle->centre, -contact->normal};
            block_.touches[owner->second.step].push_back({number, owner->second.stone, *contact, reverse});
        }
        owners_[grid_.add({&stone, stone.centre})] = {no_step, number};
    }

    const Masonry& masonry_;
    glm::dvec3 reach_;
    std::vector<Plane> fences_;
    bool has_phantoms_;
    /// Of the box that darts fall in.
    glm::dvec3 half_sides_;
    ObstacleGrid grid_;
    rock::Dice dice_;
    /// Of all but phantoms.
    std::unordered_map<const Obstacle*, Owner> owners_;
    std::deque<Stone> stones_;
    std::deque<Stone> phantoms_;
    Block block_;
};

}  // namespace

Block fill_block(BlockKind kind, const Bounds& bounds, const Masonry& masonry, const Random& random) {
    Filler filler(kind, masonry, random);
    for (int step = 0; step < step_count; ++step) {
        if (bounds[step]) filler.heed(*bounds[step], step);
    }
    filler.throw_darts();
    return std::move(filler).finish();
}

}  // namespace tafoni::pile
