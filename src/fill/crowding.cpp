#include "fill/crowding.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "fill/collision.h"
#include "fill/darts/batch.h"
#include "geometry/facet_bvh.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

/// Covers a region, however thin, with equal square or cubic cells that are halved step by step. Only a
/// uniform random sample of the cells is kept. The total area or volume is estimated by weighting each kept
/// cell by the inverse of its chance of survival (Knuth, 1975).
class CellCover {
public:
    CellCover(const glm::dvec3& centre, double half_side, int dimensions)
        : centres_{centre},
          half_extents_(half_side, dimensions == 3 ? half_side : 0, half_side),
          cell_measure_(math::pow(2 * half_side, dimensions)) {}

    /// Subdivides the cells, and keeps the children for whose bounding ball `overlaps(centre, radius)` holds.
    template <class Overlaps>
    void refine(const Overlaps& overlaps) {
        const double radius = math::length(half_extents_) / 2;
        std::vector<glm::dvec3> children;
        for (const glm::dvec3& centre : centres_) {
            any_child_cell(centre, half_extents_, [&](const glm::dvec3& child) {
                if (overlaps(child, radius)) children.push_back(child);
                return false;
            });
        }
        half_extents_ /= 2;
        cell_measure_ /= half_extents_.y > 0 ? 8 : 4;
        subsample(children);
    }

    [[nodiscard]] std::span<const glm::dvec3> centres() const { return centres_; }
    /// The estimated area or volume of the whole cover.
    [[nodiscard]] double measure() const { return cell_measure_ * static_cast<double>(centres_.size()); }

    /// A uniform random point in the cover.
    [[nodiscard]] glm::dvec3 point(std::uint32_t index) const {
        assert(!centres_.empty());
        const glm::dvec3 u = {random_.uniform(index, 0), random_.uniform(index, 1),
                              random_.uniform(index, 2)};
        return centres_[random_.bits(index, 3) % centres_.size()] + half_extents_ * (2.0 * u - 1.0);
    }

private:
    void subsample(std::span<const glm::dvec3> children) {
        constexpr double max_cells = 1024;
        const double keep_probability = max_cells / std::max(static_cast<double>(children.size()), max_cells);
        random_ = random_.fork("finer");
        centres_.clear();
        for (int i = 0; i < std::ssize(children); ++i) {
            if (random_.uniform(i, 4) < keep_probability) centres_.push_back(children[i]);
        }
        cell_measure_ /= keep_probability;
    }

    std::vector<glm::dvec3> centres_;
    glm::dvec3 half_extents_;  ///< A cell's half-extents. Y is 0 in 2D.
    /// The area or volume that each sampled cell represents, including the cells that were dropped.
    double cell_measure_;
    Random random_ = Random(0).fork("cover");
};

/// Estimates the radius, up to `limit`, of the largest ball that contains `point` and none of the surface.
/// The ball's centre moves along the distance gradient for as long as the ball contains the point.
double local_thickness(const ShapeSdf& sdf, const glm::dvec3& point, int dimensions, double limit) {
    constexpr double growth = 1.25;
    const double distance = sdf.distance(point);
    const auto depth_at = [&](const glm::dvec3& position) {
        return sdf.distance(position) * (distance < 0 ? -1 : 1);
    };
    double thickness = std::abs(distance);
    // The gradient of the unsigned distance, by forward differences. Y is skipped in 2D.
    glm::dvec3 gradient(0);
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        glm::dvec3 beside = point;
        beside[axis] += thickness / 8;
        gradient[axis] = depth_at(beside) - thickness;
    }
    if (math::length(gradient) == 0) return thickness;
    for (double shift = thickness / 4; thickness < limit; shift *= growth) {
        const double radius = depth_at(point + math::normalize(gradient) * shift);
        if (!(radius > shift)) break;
        thickness = std::max(thickness, radius);
    }
    return thickness;
}

/// The fraction of the cover from which a shape of scale 1 excludes a copy of itself scaled by `scale`, not
/// counting the shape's own interior. Each dart (random trial) puts the centre of the copy's largest
/// inscribed ball at a random point of the cover, and tests for overlap. At least one hit is assumed, so a
/// very small fraction is overestimated.
double excluded_fraction(const FillProblem& problem, const Prototype& prototype, double scale,
                         const CellCover& cover) {
    constexpr int enough_hits = 64;
    constexpr std::uint32_t max_darts = 8192;
    // A hit in a pocket (a hole or concavity too narrow for the copy) counts this many times. The zones that
    // neighbouring shapes exclude around themselves largely overlap, but their pockets never do.
    constexpr double pocket_weight = 3;
    if (cover.centres().empty()) return 0;
    const RotationSampler rotation_sampler(problem, Random(0));
    const CollisionBody earlier(prototype, {});
    int hits = 0;
    double excluded = 0;
    std::uint32_t darts = 0;
    for (; darts < max_darts && hits < enough_hits; ++darts) {
        const glm::dvec3 position = cover.point(darts);
        if (earlier.overlaps_ball(position, 0)) continue;
        // The copy's rotation relative to the earlier shape, when both are rotated at random.
        const glm::dquat rotation = glm::conjugate(rotation_sampler.rotation_of({position, 0, 0})) *
                                    rotation_sampler.rotation_of({position, 0, 1});
        const CollisionBody body(prototype,
                                 {.translation = position - rotation * prototype.inscribed.centre * scale,
                                  .rotation = rotation,
                                  .scale = scale});
        if (!OverlapTest(body, 2 * problem.params.gap * scale, problem.dimensions).hits(earlier)) continue;
        ++hits;
        const bool in_pocket = local_thickness(*prototype.sdf, position, problem.dimensions,
                                               body.bounding_radius()) < body.bounding_radius();
        excluded += in_pocket ? pocket_weight : 1;
    }
    return std::max(excluded, 1.0) / darts;
}

/// Element k is the area or volume from which an earlier shape 2^k times as wide excludes a new shape,
/// divided by the new shape's own area or volume.
std::vector<double> excluded_volumes(const FillProblem& problem, const Prototype& prototype) {
    assert(problem.dimensions >= 2);
    // Enough for a filling of a million shapes.
    const int halvings = problem.dimensions == 3 ? 7 : 10;
    constexpr int initial_refinements = 2;
    const double range =
        prototype.bounding_radius + math::length(prototype.inscribed.centre) + 2 * problem.params.gap;
    double scale = 1;
    const auto is_near = [&](const glm::dvec3& centre, double radius) {
        return prototype.sdf->surface_in_ball(centre, radius + range * scale);
    };
    CellCover cover({0, 0, 0}, prototype.bounding_radius + range, problem.dimensions);
    for (int i = 0; i < initial_refinements; ++i) cover.refine(is_near);
    std::vector<double> excluded_by_octave;
    for (int i = 0; i <= halvings; ++i, scale /= 2) {
        cover.refine(is_near);
        excluded_by_octave.push_back(excluded_fraction(problem, prototype, scale, cover) * cover.measure() *
                                     math::pow(prototype.radius_per_cube_edge / scale, problem.dimensions));
    }
    return excluded_by_octave;
}

/// The volume from which all earlier shapes exclude a new one, divided by the free volume. Fillings of
/// circles, squares, triangles, spheres and cubes all run out of room where this ratio is between 4 and 5.
///
/// After n shapes in d dimensions, in units of the newest shape's volume:
///
///     free volume     = n / (c - 1)
///     excluded volume = n * mean(E(r))
///
/// E(r) is the volume excluded by a shape r times as wide as the newest, which is tabulated at r = 2^k.
/// Widths are distributed as P(> r) = r^(-d / c), and the mean is integrated over k by the trapezoidal rule.
double crowding_ratio(std::span<const double> excluded_by_octave, int dimensions, double exponent) {
    const double decay = dimensions / exponent * math::log(2);
    double mean = 0;
    for (int i = 0; i < std::ssize(excluded_by_octave); ++i)
        mean += (i == 0 ? 0.5 : 1) * excluded_by_octave[i] * decay * math::exp(-decay * i);
    return (exponent - 1) * mean;
}

/// The perimeter of an outline, or the area of a mesh. 0 for an analytic shape.
double surface_measure(const ShapeGeometry& geometry) {
    double sum = 0;
    if (const auto* outline = std::get_if<Outline>(&geometry)) {
        for (const Loop& loop : outline->loops) sum += perimeter(loop);
    } else if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
        for (const auto& [a, b, c] : facets_of(*mesh)) sum += math::length(math::cross(b - a, c - a)) / 2;
    }
    return sum;
}

/// From 0 for a hair to 1 for a shape whose material is thick compared with its bounding radius.
double relative_thickness(const Prototype& prototype, int dimensions) {
    constexpr double thick_threshold = 0.15;
    const double surface = surface_measure(prototype.geometry);
    // For a circle or a sphere, dimensions * measure / surface is the radius.
    const double depth = surface > 0 ? dimensions * measure_of(prototype.geometry, dimensions) / surface
                                     : prototype.inscribed.radius;
    return std::min(depth / (thick_threshold * prototype.bounding_radius), 1.0);
}

/// The highest `crowding_ratio` at which placing is still quick: the trial positions needed grow
/// exponentially with that ratio. For a thick shape, a few balls inside it reject most positions cheaply, but
/// a thin shape needs a full overlap test at each. The values were measured on lace, dust, frames, combs and
/// cages.
double max_crowding(const Prototype& prototype, double thickness) {
    constexpr double when_thin = 2;
    const double when_thick = prototype.sdf->is_faceted() ? 3.8 : 4.3;
    return when_thin + (when_thick - when_thin) * thickness;
}

}  // namespace

double crowding_limited_exponent(const FillProblem& problem, const Prototype& prototype,
                                 double max_exponent) {
    constexpr double nearly_convex = 0.9;
    // Ellipses, rectangles and rings are quick to test, however thin. Outlines (faceted shapes) are not.
    if (problem.dimensions < 3 && !prototype.sdf->is_faceted()) return max_exponent;
    const double thickness = relative_thickness(prototype, problem.dimensions);
    // Solidity is the fraction of its convex hull that the shape fills.
    if (thickness == 1 && prototype.solidity > nearly_convex) return max_exponent;
    const std::vector<double> excluded_by_octave = excluded_volumes(problem, prototype);
    return bisect_first_true(1, max_exponent, [&](double exponent) {
        return crowding_ratio(excluded_by_octave, problem.dimensions, exponent) >
               max_crowding(prototype, thickness);
    });
}

std::vector<double> sample_local_thickness(const ShapeSdf& sdf, const Box& bounds, const Context& context) {
    constexpr int halvings = 16;
    constexpr std::size_t points_per_report = 64;
    const int dimensions = bounds.size().y > 0 ? 3 : 2;
    CellCover cover(bounds.centre(), max_component(bounds.size()) / 2, dimensions);
    for (int i = 0; i < halvings; ++i)
        cover.refine([&](const glm::dvec3& centre, double radius) {
            throw_if_stopped(context);
            return sdf.overlaps_ball(centre, radius);
        });
    const std::span<const glm::dvec3> points = cover.centres();
    std::vector<double> thicknesses(points.size(), -1);
    parallel_stage(context, "measuring the container", points.size(), points_per_report, [&](std::size_t i) {
        if (sdf.distance(points[i]) < 0)
            thicknesses[i] = local_thickness(sdf, points[i], dimensions, max_component(bounds.size()));
    });
    std::erase(thicknesses, -1);  // Drop the points that lie outside.
    std::ranges::stable_sort(thicknesses);
    return thicknesses;
}

}  // namespace tafoni::fill
