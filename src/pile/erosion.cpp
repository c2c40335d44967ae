// Two effects set how deep each cut goes. Wear moves the surface towards an ellipsoid, and chipping breaks
// off corners and edges. To preserve a contact, a small ball (a guard) is placed just under it, and no cut
// may enter a guard. A shape's support function gives its extent along a unit vector.
#include "pile/erosion.h"

#include "core/math.h"
#include "core/random_stream.h"
#include "core/vector_math.h"

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

using math::mix;

/// The semi-axes of that ellipsoid, in standard deviations of the stone. The ellipsoid of equal inertia has
/// sqrt(5) = 2.236, and this one is a little smaller.
constexpr double ellipsoid_radius_in_deviations = 2.236 * 0.88;
/// From no erosion to full, as fractions of the stone's radius: a guard's radius, and the first chip's depth.
constexpr Range guard_radii = {0.025, 0.25};
constexpr Range first_chip_depths = {0.13, 0};
/// The k-th chip is first_chip_depth * k^chip_falloff deep.
constexpr double chip_falloff = -0.5;
/// Each cut is the deepest of this many random candidates.
constexpr int cut_candidates = 4;
/// Bounds the work on a stone whose guards leave nothing to remove.
constexpr int max_cuts_per_triangle = 2;

class StoneEroder {
public:
    StoneEroder(const Polytope& volume, std::span<const StoneContact> contacts, double erosion,
                const Random& random)
        : uneroded_(volume), rng_(random), wear_(erosion * (2 - erosion) * 0.95) {
        const Moments moments = volume.moments();
        centre_ = moments.centre();
        ellipsoid_ = moments.covariance() * (ellipsoid_radius_in_deviations * ellipsoid_radius_in_deviations);
        const double radius = std::sqrt(ellipsoid_[0][0] + ellipsoid_[1][1] + ellipsoid_[2][2]) * 0.75;
        guard_radius_ = mix(guard_radii.low, guard_radii.high, erosion * erosion) * radius;
        first_chip_depth_ = mix(first_chip_depths.low, first_chip_depths.high, erosion) * radius;
        for (const auto& [point, normal] : contacts) guard_centres_.push_back(point - guard_radius_ * normal);
    }

    /// The plane of cut `number`, counted from 1.
    Plane next_cut(const Polytope& stone, int number) {
        const double chip = first_chip_depth_ * math::pow(number, chip_falloff);
        Plane best;
        double deepest = -1e9;
        for (int i = 0; i < cut_candidates; ++i) {
            const Polytope::Corner& corner = stone.corners()[rng_.below(stone.corners().size())];
            const auto [normal, sharpness] = chip_direction(stone, corner);
            const double support = math::dot(normal, corner.point);
            // Cut to the worn surface or to the chip's depth, whichever is deeper, but stop at the guards.
            const double offset =
                std::max(std::min(worn_support(normal), support - chip * sharpness), guard_support(normal));
            if (support - offset > deepest) deepest = support - offset, best = {normal, offset};
        }
        return best;
    }

private:
    struct ChipDirection {
        glm::dvec3 normal;
        /// From 0 to 1. It is 0 if the corner is nearly flat, where a chip would take a whole face.
        double sharpness;
    };

    /// A random blend of the normals of a corner's faces, so that the corner is the farthest point along it.
    /// One weight is often small, which gives nearly an edge's normal, and flakes that edge off.
    ChipDirection chip_direction(const Polytope& stone, const Polytope::Corner& corner) {
        const std::uint32_t lightest_face = rng_.below(3);
        const glm::dvec3 weights = {rng_.between(0, 0.7), rng_.between(0.25, 1), rng_.between(0.25, 1)};
        glm::dvec3 sum(0);
        for (int i = 0; i < 3; ++i)
            sum += stone.faces()[corner.faces[(lightest_face + i) % 3]].normal * (weights[i] * weights[i]);
        const double length = math::length(sum);
        // The more the three normals differ, the shorter their weighted mean, and the sharper the corner.
        return {sum / length,
                std::min(3 * std::sqrt(std::max(1 - length / math::dot(weights, weights), 0.0)), 1.0)};
    }

    /// The support function of the worn stone: a blend of those of the uneroded stone and of the ellipsoid.
    [[nodiscard]] double worn_support(const glm::dvec3& normal) const {
        const double ellipsoid_support =
            math::dot(normal, centre_) + std::sqrt(math::dot(normal, ellipsoid_ * normal));
        return mix(uneroded_.support_along(normal), ellipsoid_support, wear_);
    }

    /// The support function of the guards, and of one more such ball at the centroid.
    [[nodiscard]] double guard_support(const glm::dvec3& normal) const {
        double support = math::dot(normal, centre_);
        for (const glm::dvec3& ball : guard_centres_) support = std::max(support, math::dot(normal, ball));
        return support + guard_radius_;
    }

    const Polytope& uneroded_;
    RandomStream rng_;
    double wear_;  ///< From 0 to 1: how far the surface moves towards the ellipsoid.
    glm::dvec3 centre_;
    /// The ellipsoid's shape matrix, which is a scaled covariance.
    glm::dmat3 ellipsoid_;
    double guard_radius_;
    double first_chip_depth_;
    std::vector<glm::dvec3> guard_centres_;
};

}  // namespace

Polytope eroded(const Polytope& uneroded, std::span<const StoneContact> contacts, double erosion,
                int triangles, const Random& random) {
    assert(erosion >= 0 && erosion <= 1);
    Polytope volume = uneroded;
    const double min_edge = min_edge_fraction * volume.radius();
    StoneEroder eroder(uneroded, contacts, erosion, random);
    // A cut adds a face, and so at most four triangles.
    for (int number = 1; volume.triangles() + 4 <= triangles && number <= max_cuts_per_triangle * triangles;
         ++number)
        volume.cut(eroder.next_cut(volume, number), min_edge);
    assert(volume.triangles() <= std::max(triangles, uneroded.triangles()));
    return volume;
}

}  // namespace tafoni::pile
