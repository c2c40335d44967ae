#include "rock/skeleton/skeleton.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "rock/skeleton/measure.h"

#include <cassert>

namespace tafoni::rock {
namespace {

constexpr std::size_t support_sample_count = 400;
/// Full erosion removes a layer this many standard deviations deep, but never more than `max_eroded_fraction`
/// of the cells.
constexpr double eroded_depth = 0.2;
constexpr double max_eroded_fraction = 0.4;
/// Erosion also stops before it changes the proportions by this factor, as by wearing through a thin fin.
constexpr double max_proportion_drift = 1.06;
/// The highest probability that one pass removes a cell with one exposed face.
constexpr double max_erosion_probability = 0.45;
/// Ray marching in the body frame: the radius at which rays start, and their step.
constexpr double ray_start_radius = 1.7;
constexpr double ray_step = 0.025;

/// Erodes each axis in proportion to its length, so that the evolved proportions hold. Returns the moments of
/// the remaining cells.
Moments erode_skeleton(Voxels& voxels, const Moments& whole, double erosion, const Random& random) {
    const glm::dvec3 depths = erosion * eroded_depth * glm::sqrt(diagonal_of(whole.covariance()));
    const int passes = static_cast<int>(std::ceil(longest_first(depths).x / max_erosion_probability));
    const glm::dvec3 deviations = principal_axes(whole.covariance()).standard_deviations;
    Moments remaining = whole;
    for (int pass = 0; pass < passes; ++pass) {
        Voxels worn = voxels;
        worn.erode(depths / static_cast<double>(passes), random.fork("pass", pass));
        const Moments moments = worn.moments();
        if (moments.volume < (1 - max_eroded_fraction) * whole.volume) break;
        const glm::dvec3 shrinkage =
            longest_first(principal_axes(moments.covariance()).standard_deviations / deviations);
        if (shrinkage.x > max_proportion_drift * shrinkage.z) break;
        voxels = std::move(worn);
        remaining = moments;
    }
    return remaining;
}

}  // namespace

Skeleton::Skeleton(const Genome& genome, const RockShape& shape, const Random& random)
    : voxels_(genome, shape.implode) {
    const Moments whole = measure(genome, shape.implode).moments;
    assert(whole.volume > 0);
    // The signature is a hash of some of the moments before erosion.
    for (const double sum :
         {whole.volume, whole.first.x, whole.first.y, whole.first.z, whole.second[0][0], whole.second[1][1]})
        signature_ = static_cast<std::int64_t>(Random(0).bits(signature_, static_cast<std::int64_t>(sum)));
    const Moments moments = erode_skeleton(voxels_, whole, shape.erosion, random);
    const PrincipalAxes axes = principal_axes(moments.covariance());
    centre_ = moments.centre();
    directions_ = axes.directions;
    // An ellipsoid's half axes are sqrt(5) times its standard deviations.
    radii_ = glm::max(axes.standard_deviations, thinnest_rock * axes.standard_deviations.x) * std::sqrt(5.0);
    mean_radius_ = math::cbrt(radii_.x * radii_.y * radii_.z);
    for (const glm::dvec3& cell : voxels_.samples(support_sample_count))
        samples_.emplace_back((cell - centre_) * directions_ / radii_);
}

double Skeleton::support(const glm::dvec3& normal, double fraction) const {
    assert(fraction >= 0 && fraction <= 1);
    // The answer is the k-th largest distance, where k is small. `farthest` keeps the k largest so far in
    // descending order: each new one is carried down the list, swapping with every smaller entry.
    std::vector<float> farthest(
        1 + static_cast<std::size_t>((1 - fraction) * static_cast<double>(samples_.size())), 0);
    for (const glm::vec3& sample : samples_) {
        float distance = math::dot(sample, glm::vec3(normal));
        if (distance <= farthest.back()) continue;
        for (float& slot : farthest)
            distance = std::min(distance, std::exchange(slot, std::max(slot, distance)));
    }
    return farthest.back();
}

double Skeleton::surface_distance(const glm::dvec3& direction) const {
    const glm::dvec3 step = directions_ * (direction * radii_) * ray_step;
    // March inwards to the first solid cell. Half a grid converts centred coordinates to cell indices. A
    // whole grid more keeps them positive, so that truncation rounds down, and is subtracted afterwards.
    const glm::dvec3 start = centre_ + 1.5 * Voxels::side;
    for (int steps = static_cast<int>(ray_start_radius / ray_step); steps > 0; --steps) {
        if (voxels_.is_solid(glm::ivec3(start + step * static_cast<double>(steps)) - Voxels::side))
            return steps * ray_step;
    }
    return 0;
}

Mesh Skeleton::mesh() const {
    Mesh mesh = voxels_.mesh();
    for (glm::vec3& position : mesh.positions)
        position = (glm::dvec3(position) - centre_) * directions_ / mean_radius_;
    return mesh;
}

}  // namespace tafoni::rock
