#include "rock/skeleton/skeleton.h"

#include "core/math.h"
#include "rock/skeleton/measure.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace tafoni::rock {
namespace {

constexpr std::size_t sample_count = 400;
/// Full erosion takes off a layer this many standard deviations deep, but never more than a share of the
/// cells.
constexpr double eroded_depth = 0.2;
constexpr double most_eroded = 0.4;
/// It also stops before it changes the proportions by this factor, as it would by wearing through a thin fin.
constexpr double widest_drift = 1.06;
/// Of a cell with one bare face, in one pass.
constexpr double highest_chance = 0.45;
/// In the body frame: where rays start, and their step.
constexpr double farthest_reach = 1.7;
constexpr double ray_step = 0.025;

/// Each axis wears in proportion to its length, so that the evolved proportions hold. Returns the moments of
/// what is left.
Moments erode(Voxels& voxels, const Moments& whole, double erosion, const Random& random) {
    const glm::dvec3 depths = erosion * eroded_depth * glm::sqrt(diagonal_of(whole.covariance()));
    const int passes = static_cast<int>(std::ceil(longest_first(depths).x / highest_chance));
    const glm::dvec3 spreads = principal_axes(whole.covariance()).spreads;
    Moments left = whole;
    for (int pass = 0; pass < passes; ++pass) {
        Voxels worn = voxels;
        worn.erode(depths / static_cast<double>(passes), random.fork("pass", pass));
        const Moments moments = worn.moments();
        if (moments.volume < (1 - most_eroded) * whole.volume) break;
        const glm::dvec3 shrinkage = longest_first(principal_axes(moments.covariance()).spreads / spreads);
        if (shrinkage.x > widest_drift * shrinkage.z) break;
        voxels = std::move(worn);
        left = moments;
    }
    return left;
}

}  // namespace

Skeleton::Skeleton(const Genome& genome, const RockShape& shape, const Random& random)
    : voxels_(genome, shape.implode) {
    const Moments whole = measure(genome, shape.implode).moments;
    for (const double sum :
         {whole.volume, whole.first.x, whole.first.y, whole.first.z, whole.second[0][0], whole.second[1][1]})
        signature_ = static_cast<std::int64_t>(Random(0).bits(signature_, static_cast<std::int64_t>(sum)));
    const Moments moments = erode(voxels_, whole, shape.erosion, random);
    const PrincipalAxes axes = principal_axes(moments.covariance());
    centre_ = moments.centre();
    directions_ = axes.directions;
    radii_ = glm::max(axes.spreads, thinnest_rock * axes.spreads.x) * std::sqrt(5.0);
    mean_radius_ = math::cbrt(radii_.x * radii_.y * radii_.z);
    for (const glm::dvec3& cell : voxels_.samples(sample_count))
        samples_.emplace_back((cell - centre_) * directions_ / radii_);
}

double Skeleton::support(const glm::dvec3& normal, double share) const {
    // Only the few farthest matter, so they are kept in order as they come.
    std::vector<float> farthest(
        1 + static_cast<std::size_t>((1 - share) * static_cast<double>(samples_.size())), 0);
    for (const glm::vec3& sample : samples_) {
        float distance = glm::dot(sample, glm::vec3(normal));
        if (distance <= farthest.back()) continue;
        for (float& kept : farthest)
            distance = std::min(distance, std::exchange(kept, std::max(kept, distance)));
    }
    return farthest.back();
}

double Skeleton::reach(const glm::dvec3& direction) const {
    const glm::dvec3 step = directions_ * (direction * radii_) * ray_step;
    // Moved by a whole grid, so that truncation rounds down.
    const glm::dvec3 start = centre_ + 1.5 * Voxels::side;
    for (int steps = static_cast<int>(farthest_reach / ray_step); steps > 0; --steps) {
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
