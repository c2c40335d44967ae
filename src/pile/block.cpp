// Dart throwing: each dart is a random position at which a stone of some length is tried. Darts go from the
// largest to the smallest, so that each size fills the gaps among the larger ones.
//
// A block's odd axes are those along which it lies between two lattice corners: none for a corner block, one
// for an edge, two for a face and three for an interior. Positions are relative to the block's centre.
#include "pile/block.h"

#include "core/math.h"
#include "pile/obstacle_grid.h"

#include <algorithm>
#include <cassert>
#include <unordered_map>

namespace tafoni::pile {
namespace {

/// Darts per cube of the smallest stone's length, from a loose pile to a fitted one. More leave fewer gaps.
constexpr Range darts_per_cube = {14, 40};
/// Per unit volume, the number of darts of at least a given length is
///   N(length) = N_larger * (smallest / length)^size_exponent,
/// where N_larger is `larger_dart_fraction` of all the darts. The rest have the smallest length. The exponent
/// gives each doubling of size about the same volume of stone.
constexpr double larger_dart_fraction = 0.7;
constexpr double size_exponent = 4.6;
constexpr int size_steps = 24;  ///< The number of steps from the largest dart length to the smallest.
/// The free space that a dart needs round it to be tried at all, as a fraction of its length.
constexpr double min_dart_clearance = 0.1;

/// In a corner block, a stone whose centre is within this fraction of its length of one border is a phantom:
/// it takes up space and is then dropped. Edge blocks fill the holes with large stones that cross the border,
/// so that the border does not show.
constexpr double phantom_margin = 0.22;
/// A phantom must be this fraction of its length farther from every other border, or its hole would be left
/// to a face or interior block. There are many kinds of those, so filling holes there needs many more meshes.
constexpr double phantom_clearance = 0.6;
/// How far a block extends from its centre along an odd axis: `low` limits its darts, and `high` its stones.
/// An edge block must fill the holes of phantoms, so its limits are in lengths of the largest stone. Face and
/// interior blocks only fill cracks, so theirs are in lengths of the smallest.
constexpr Range edge_block_extents = {0.5, max_odd_extent};
constexpr Range crack_block_extents = {1.05, 2.1};

/// The half sides of a block's box, along the lattice's axes. Pass `&Range::low` for the box that darts fall
/// in, or `&Range::high` for the box that stones must stay in.
glm::dvec3 block_half_sides(BlockKind kind, double smallest, double Range::*limit) {
    const double max_extent = edge_block_extents.*limit;
    glm::dvec3 half_sides(tile_side / 2);
    for (int axis = 0; axis < 3; ++axis) {
        if (kind.is_odd(axis))
            half_sides[axis] = kind.dimension() == 1
                                   ? max_extent
                                   : std::min(crack_block_extents.*limit * smallest, max_extent);
    }
    return half_sides;
}

/// The planes of the space that the block's stones must stay in, limited to `half_extent` along the odd axes.
std::vector<Plane> block_borders(BlockKind kind, const glm::dvec3& half_extent) {
    std::vector<Plane> borders = kind.territory();
    for (int side = 0; side < 6; ++side) {
        if (kind.is_odd(side / 2))
            borders.push_back(
                {lattice_axes()[side / 2] * (side % 2 == 0 ? -1.0 : 1.0), half_extent[side / 2]});
    }
    return borders;
}

/// Whether a dart in a corner block makes a phantom.
bool is_phantom_at(const glm::dvec3& point, double length) {
    // The distances to the nearer border along each axis, in descending order.
    const glm::dvec3 depths = longest_first(tile_side / 2 - glm::abs(point * lattice_axes()));
    return depths.z < phantom_margin * length && depths.y > depths.z + phantom_clearance * length;
}

/// Whether `bounds` holds exactly the blocks that bound this kind.
[[maybe_unused]] bool has_bounding_blocks(BlockKind kind, const BoundingBlocks& bounds) {
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        if (kind.is_bounded_by(neighbour) != (bounds[neighbour] != nullptr)) return false;
    }
    return true;
}

class BlockFiller {
public:
    BlockFiller(BlockKind kind, const StoneSettings& settings, const Random& random)
        : settings_(settings),
          half_extent_(block_half_sides(kind, settings.smallest, &Range::high)),
          borders_(block_borders(kind, half_extent_)),
          has_phantoms_(kind.dimension() == 0),
          dart_half_sides_(block_half_sides(kind, settings.smallest, &Range::low)),
          grid_(half_extent_, std::max(0.8 * settings.smallest, 0.16)),
          rng_(random) {}

    /// Makes the stones of a neighbouring block obstacles for this one.
    void add_obstacles(const TileBlock& block, int neighbour) {
        const glm::dvec3 origin = block_centre(neighbour_offset(neighbour));
        for (std::uint32_t index = 0; index < block.stones.size(); ++index) {
            const ConvexStone& stone = block.stones[index];
            if (const StoneObstacle* added = grid_.add({&stone, origin + stone.centre}))
                owners_[added] = {neighbour, index};
        }
    }

    void throw_darts() {
        const double smallest = settings_.smallest;
        const double darts_per_small_cube =
            math::mix(darts_per_cube.low, darts_per_cube.high, settings_.fit * settings_.fit);
        const double larger_density =
            larger_dart_fraction * darts_per_small_cube / (smallest * smallest * smallest);
        // Each step throws the difference between its cumulative count, N(length), and that of the step
        // before.
        double thrown_density = 0;
        for (int step = 0; step <= size_steps; ++step) {
            const double length = math::pow(smallest, static_cast<double>(step) / size_steps);
            const double cumulative_density =
                step < size_steps ? larger_density * math::pow(smallest / length, size_exponent)
                                  : larger_density / larger_dart_fraction;
            // A phantom may be centred a little outside the block.
            const glm::dvec3 half_sides =
                dart_half_sides_ + (has_phantoms_ ? phantom_margin * length / 2 : 0);
            // The box's volume is 8 times the product of its half sides.
            const double darts =
                (cumulative_density - thrown_density) * 8 * half_sides.x * half_sides.y * half_sides.z;
            // Adding a uniform number rounds the count up or down at random, without bias.
            for (int remaining = static_cast<int>(darts + rng_.uniform()); remaining > 0; --remaining) {
                const glm::dvec3 point = lattice_axes() * (half_sides * point_in_cube());
                if (!grid_.is_crowded(point, min_dart_clearance * length)) try_stone(point, length);
            }
            thrown_density = cumulative_density;
        }
    }

    TileBlock finish() && {
        block_.contacts.resize(stones_.size());
        for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
            for (const ContactPair& pair : block_.contact_pairs[neighbour]) {
                block_.contacts[pair.stone].push_back(pair.contact);
                if (neighbour == self_neighbour) block_.contacts[pair.earlier].push_back(pair.reverse);
            }
        }
        std::ranges::move(stones_, std::back_inserter(block_.stones));
        return std::move(block_);
    }

private:
    /// Identifies a stone: its block, as a neighbour of this one, and its index there.
    struct StoneOwner {
        int neighbour;
        std::uint32_t stone;
    };

    /// A uniform point in [-1, 1]³, from three 21-bit fields of one random number.
    glm::dvec3 point_in_cube() {
        constexpr int bits = 21;
        constexpr std::uint64_t mask = (1U << bits) - 1;
        const std::uint64_t sample = rng_.bits();
        return glm::dvec3(sample & mask, sample >> bits & mask, sample >> 2 * bits & mask) * (2.0 / mask) -
               1.0;
    }

    [[nodiscard]] double depth_within_borders(const glm::dvec3& point) const {
        double depth = tile_side;
        for (const Plane& border : borders_) depth = std::min(depth, -border.height_of(point));
        return depth;
    }

    [[nodiscard]] bool crosses_border(const ConvexStone& stone) const {
        return std::ranges::any_of(borders_, [&](const Plane& border) {
            const double clearance = -border.height_of(stone.centre);
            return clearance < stone.radius && clearance < stone.volume.support_along(border.normal);
        });
    }

    /// Tries a stone at a dart: a rounded box sinks and grows until it is wedged, and is then cut clear of
    /// the earlier stones. Keeps the stone if it fits.
    void try_stone(const glm::dvec3& point, double length) {
        const bool is_phantom = has_phantoms_ && is_phantom_at(point, length);
        if (!is_phantom && depth_within_borders(point) < min_dart_clearance * length) return;
        StoneCandidate candidate(point, length, settings_, rng_);
        const std::span<const Plane> borders = is_phantom ? std::span<const Plane>() : borders_;
        if (!settle(candidate, grid_.near(point, settling_radius(candidate)), borders, settings_)) return;
        const StoneObstacles obstacles = grid_.near(candidate.centre, carving_radius(candidate));
        std::optional<ConvexStone> stone = carve(candidate, obstacles, settings_, rng_);
        if (!stone) return;
        if (is_phantom) {
            const ConvexStone& phantom = phantoms_.emplace_back(std::move(*stone));
            grid_.add({&phantom, phantom.centre});
        } else if (!crosses_border(*stone)) {
            add_stone(std::move(*stone), obstacles);
        }
    }

    /// Adds a stone to the block, and records its contacts with `obstacles`.
    void add_stone(ConvexStone carved, StoneObstacles obstacles) {
        const auto index = static_cast<std::uint32_t>(stones_.size());
        const ConvexStone& stone = stones_.emplace_back(std::move(carved));
        for (const StoneObstacle* obstacle : obstacles) {
            const std::optional<StoneContact> contact = contact_between(stone, *obstacle, settings_);
            const auto owner = contact ? owners_.find(obstacle) : owners_.end();
            if (owner == owners_.end()) continue;
            const StoneContact reverse = {contact->point + stone.centre - obstacle->centre, -contact->normal};
            block_.contact_pairs[owner->second.neighbour].push_back(
                {index, owner->second.stone, *contact, reverse});
        }
        owners_[grid_.add({&stone, stone.centre})] = {self_neighbour, index};
    }

    const StoneSettings& settings_;
    /// Half sides of the box that stones must stay in.
    glm::dvec3 half_extent_;
    std::vector<Plane> borders_;
    bool has_phantoms_;
    /// Half sides of the box that darts fall in.
    glm::dvec3 dart_half_sides_;
    ObstacleGrid grid_;
    RandomStream rng_;
    /// The block and index of every obstacle but the phantoms.
    std::unordered_map<const StoneObstacle*, StoneOwner> owners_;
    std::deque<ConvexStone> stones_;
    std::deque<ConvexStone> phantoms_;
    TileBlock block_;
};

}  // namespace

TileBlock fill_block(BlockKind kind, const BoundingBlocks& bounds, const StoneSettings& settings,
                     const Random& random) {
    assert(has_bounding_blocks(kind, bounds));
    BlockFiller filler(kind, settings, random);
    for (int neighbour = 0; neighbour < neighbour_count; ++neighbour) {
        if (bounds[neighbour]) filler.add_obstacles(*bounds[neighbour], neighbour);
    }
    filler.throw_darts();
    return std::move(filler).finish();
}

}  // namespace tafoni::pile
