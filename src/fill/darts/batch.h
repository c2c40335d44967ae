// The basic types of dart throwing, which places the shapes of a space filling, largest first. A dart is a
// random trial position. A batch is a run of consecutive shapes of nearly one size, which share one set of
// darts. A prototype is a unit-sized shape that placed shapes instance, and a ball is a circle or a sphere.
#pragma once

#include "core/vector_math.h"
#include "fill/resolved_plan.h"

namespace tafoni::fill {

/// A trial position, in metres, for the centre of a shape's largest inscribed ball.
struct Dart {
    glm::dvec3 position;
    /// The radius of the largest ball that fits here among the shapes of earlier batches. It is set only for
    /// darts that belong to balls: any other shape still needs a full overlap test.
    float free_radius;
    /// A random arrival time. Darts are tried in order of time.
    std::uint32_t time;

    /// The time, scaled to [0, 1).
    [[nodiscard]] double unit_time() const { return (time + 0.5) * 0x1p-32; }
};

/// The radius r of the largest ball that fits at `distance` metres from the nearest obstacle, from
///
///     r + clearance = distance, where clearance = 2 * gap * r + margin.
///
/// The factor (1 - 2^-23) ensures that rounding to float never increases it.
inline float free_radius_from(const ResolvedPlan& plan, double distance) {
    return static_cast<float>((distance - plan.margin) / (1 + 2 * plan.params.gap) * (1 - 0x1p-23));
}

/// The shapes with indices from `first` to before `end`.
struct ShapeBatch {
    /// One prototype's number of shapes, expected number of darts, and range of scales in the batch.
    struct PerPrototype {
        std::size_t count = 0;
        double darts = 0;
        Range scales;
    };

    std::size_t first = 0;
    std::size_t end = 0;
    Random random;
    std::vector<PerPrototype> per_prototype;

    /// Every shape of the batch needs at least this radius of empty space around its dart.
    double min_free_radius = 0;
    /// No shape of the batch, with its clearance, reaches further than this from its dart.
    double max_free_radius = 0;

    /// The expected number of darts, over all prototypes.
    [[nodiscard]] double darts() const;
};

/// `trials` holds, for each prototype, the number of darts that one shape is expected to need.
ShapeBatch make_batch(const ResolvedPlan& plan, std::size_t first, std::size_t end,
                      std::span<const double> trials, const Random& random);

/// The greatest distance between the centres of two of the batch's shapes at which they can still collide.
double contact_range(const ResolvedPlan& plan, const ShapeBatch& batch);

/// Samples rotations uniformly among those up to the angle `FillParams::rotation`: about Y in 2D, and about
/// any axis in 3D.
class RotationSampler {
public:
    RotationSampler(const FillProblem& problem, const Random& random);

    /// The rotation is a hash of the dart, so every step sees the same one.
    [[nodiscard]] glm::dquat rotation_of(const Dart& dart) const;

private:
    Random random_;
    bool flat_;  ///< Whether the filling is 2D.
    /// tan(max angle / 4): the radius within which the allowed quaternions lie when projected
    /// stereographically.
    double max_radius_;
};

}  // namespace tafoni::fill
