#pragma once

#include "fill/layout.h"

#include <glm/gtc/quaternion.hpp>

namespace tafoni::fill {

/// A place to try a shape's core at.
struct Dart {
    glm::dvec3 place;
    /// The largest ball that fits there among earlier batches. Any other shape has yet to be tested in full.
    float room;
    /// Darts are tried in the order of this.
    std::uint32_t time;

    /// The time, from 0 to under 1.
    [[nodiscard]] double moment() const { return (time + 0.5) * 0x1p-32; }
};

/// The largest ball that fits, with its clearance, `free` metres from everything. Rounding never adds to it.
inline float room_within(const Layout& layout, double free) {
    return static_cast<float>((free - layout.margin) / (1 + 2 * layout.params.gap) * (1 - 0x1p-23));
}

/// Shapes of nearly one size that share a throw of darts.
struct Batch {
    /// One prototype's part in the batch.
    struct Share {
        std::size_t count = 0;
        double darts = 0;
        Range scales;
    };

    std::size_t first = 0;
    std::size_t end = 0;
    Random random;
    std::vector<Share> shares;

    /// Round a dart, every shape of the batch needs this much room, and none needs more than that.
    double least_room = 0;
    double most_room = 0;

    [[nodiscard]] double darts() const;
};

/// `trials` is how many darts a shape of each prototype is expected to need.
Batch make_batch(const Layout& layout, std::size_t first, std::size_t end, std::span<const double> trials,
                 const Random& random);

/// The farthest apart that the centres of two of the batch's shapes can be and still matter to each other.
double contact_range(const Layout& layout, const Batch& batch);

/// Rotations that are uniform among those up to an angle, about Y in two dimensions and any axis in three.
class Turner {
public:
    Turner(const Stage& stage, const Random& random);

    /// Each dart has its own.
    [[nodiscard]] glm::dquat turn_of(const Dart& dart) const;

private:
    Random random_;
    bool flat_;
    double reach_;
};

}  // namespace tafoni::fill
