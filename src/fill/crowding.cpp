#include "fill/crowding.h"

#include "core/math.h"
#include "core/work.h"
#include "fill/body.h"
#include "fill/darts/batch.h"
#include "geometry/boundary.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <algorithm>

namespace tafoni::fill {
namespace {

/// An even sample of the equal squares or cubes that cover a region, however thin (Knuth, 1975).
class Cover {
public:
    Cover(const glm::dvec3& centre, double half_side, int dimensions)
        : centres_{centre},
          half_(half_side, dimensions == 3 ? half_side : 0, half_side),
          cell_measure_(math::pow(2 * half_side, dimensions)) {}

    /// Halves the cells, and keeps those whose bounding balls the region `meets`.
    template <class Meets>
    void refine(const Meets& meets) {
        const double radius = glm::length(half_) / 2;
        std::vector<glm::dvec3> parts;
        for (const glm::dvec3& centre : centres_) {
            any_part(centre, half_, [&](const glm::dvec3& part) {
                if (meets(part, radius)) parts.push_back(part);
                return false;
            });
        }
        half_ /= 2;
        cell_measure_ /= half_.y > 0 ? 8 : 4;
        keep_some(parts);
    }

    [[nodiscard]] std::span<const glm::dvec3> centres() const { return centres_; }
    /// Of the whole cover.
    [[nodiscard]] double measure() const { return cell_measure_ * static_cast<double>(centres_.size()); }

    /// Uniform in the cover, which must not be empty.
    [[nodiscard]] glm::dvec3 point(std::uint32_t index) const {
        const glm::dvec3 shares = {random_.uniform(index, 0), random_.uniform(index, 1),
                                   random_.uniform(index, 2)};
        return centres_[random_.bits(index, 3) % centres_.size()] + half_ * (2.0 * shares - 1.0);
    }

private:
    void keep_some(std::span<const glm::dvec3> parts) {
        constexpr double most_cells = 1024;
        const double share = most_cells / std::max(static_cast<double>(parts.size()), most_cells);
        random_ = random_.fork("finer");
        centres_.clear();
        for (int i = 0; i < std::ssize(parts); ++i) {
            if (random_.uniform(i, 4) < share) centres_.push_back(parts[i]);
        }
        cell_measure_ /= share;
    }

    std::vector<glm::dvec3> centres_;
    glm::dvec3 half_;
    /// What each cell stands for, with those that were dropped.
    double cell_measure_;
    Random random_ = Random(0).fork("cover");
};

/// About the radius, up to `enough`, of the largest ball that holds the point and none of the surface. The
/// ball moves away from the nearest surface for as long as it holds the point.
double thickness_at(const Solid& solid, const glm::dvec3& point, int dimensions, double enough) {
    constexpr double growth = 1.25;
    const double distance = solid.distance(point);
    const auto depth_at = [&](const glm::dvec3& place) {
        return solid.distance(place) * (distance < 0 ? -1 : 1);
    };
    double thickness = std::abs(distance);
    glm::dvec3 away(0);
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        glm::dvec3 beside = point;
        beside[axis] += thickness / 8;
        away[axis] = depth_at(beside) - thickness;
    }
    if (glm::length(away) == 0) return thickness;
    for (double shift = thickness / 4; thickness < enough; shift *= growth) {
        const double radius = depth_at(point + glm::normalize(away) * shift);
        if (!(radius > shift)) break;
        thickness = std::max(thickness, radius);
    }
    return thickness;
}

/// The share of the cover that lies outside a shape of scale 1, and where the core of one of `scale` cannot
/// be, with pockets weighted. Where hits are too rare to count, it errs high.
double denied_share(const Stage& stage, const Prototype& prototype, double scale, const Cover& cover) {
    constexpr int enough_hits = 64;
    constexpr std::uint32_t most_darts = 8192;
    // The room that shapes deny round them largely overlaps, but that in their holes and bays does not.
    constexpr double pocket_weight = 3;
    if (cover.centres().empty()) return 0;
    const Turner turner(stage, Random(0));
    const Body earlier(prototype, {});
    int hits = 0;
    double denied = 0;
    std::uint32_t darts = 0;
    for (; darts < most_darts && hits < enough_hits; ++darts) {
        const glm::dvec3 place = cover.point(darts);
        if (earlier.meets(place, 0)) continue;
        const glm::dquat turn = glm::conjugate(turner.turn_of({place, 0, 0})) * turner.turn_of({place, 0, 1});
        const Body body(
            prototype,
            {.translation = place - turn * prototype.core.centre * scale, .rotation = turn, .scale = scale});
        if (!OverlapTest(body, 2 * stage.params.gap * scale, stage.dimensions).hits(earlier)) continue;
        ++hits;
        const bool in_pocket =
            thickness_at(*prototype.solid, place, stage.dimensions, body.reach()) < body.reach();
        denied += in_pocket ? pocket_weight : 1;
    }
    return std::max(denied, 1.0) / darts;
}

/// For earlier shapes that are 1, 2, 4 and so on times as wide as a new one: the room that each denies to it,
/// over the new one's own area or volume.
std::vector<double> exclusions_of(const Stage& stage, const Prototype& prototype) {
    // Enough for a filling of a million shapes.
    const int halvings = stage.dimensions == 3 ? 7 : 10;
    constexpr int first_refinements = 2;
    const double range = prototype.reach + glm::length(prototype.core.centre) + 2 * stage.params.gap;
    double scale = 1;
    const auto is_near = [&](const glm::dvec3& centre, double radius) {
        return prototype.solid->borders(centre, radius + range * scale);
    };
    Cover cover({0, 0, 0}, prototype.reach + range, stage.dimensions);
    for (int i = 0; i < first_refinements; ++i) cover.refine(is_near);
    std::vector<double> exclusions;
    for (int i = 0; i <= halvings; ++i, scale /= 2) {
        cover.refine(is_near);
        exclusions.push_back(denied_share(stage, prototype, scale, cover) * cover.measure() *
                             math::pow(prototype.scale_per_side / scale, stage.dimensions));
    }
    return exclusions;
}

/// The room that all earlier shapes deny to a new one, over the room that is left. Circles, squares,
/// triangles, spheres and cubes all halt where this is between 4 and 5.
///
/// After n shapes, the room left is n / (c - 1) times the newest one's own, and the share r^(-d/c) of them
/// are over r times as wide as it. The exclusions are summed over log r by the trapezoidal rule.
double crowding(std::span<const double> exclusions, int dimensions, double exponent) {
    const double decay = dimensions / exponent * math::log(2);
    double mean = 0;
    for (int i = 0; i < std::ssize(exclusions); ++i)
        mean += (i == 0 ? 0.5 : 1) * exclusions[i] * decay * math::exp(-decay * i);
    return (exponent - 1) * mean;
}

/// The perimeter of an outline, or the area of a mesh. 0 for a form without facets.
double surface_of(const Form& form) {
    double sum = 0;
    if (const auto* outline = std::get_if<Outline>(&form)) {
        for (const Loop& loop : outline->loops) sum += perimeter(loop);
    } else if (const auto* mesh = std::get_if<Mesh>(&form)) {
        for (const auto& [a, b, c] : facets_of(*mesh)) sum += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    return sum;
}

/// From 0 for a hair to 1 for a form whose material is deep beside its bounding radius.
double stoutness_of(const Prototype& prototype, int dimensions) {
    constexpr double stout_depth = 0.15;
    const double surface = surface_of(prototype.form);
    const double depth =
        surface > 0 ? dimensions * measure_of(prototype.form, dimensions) / surface : prototype.core.radius;
    return std::min(depth / (stout_depth * prototype.reach), 1.0);
}

/// Trials grow exponentially with the crowding. Most darts of a stout form fall to its core and probes, but
/// each of a thin one takes a full test. Measured on lace, dust, frames, combs and cages.
double bearable_crowding(const Prototype& prototype, double stoutness) {
    constexpr double when_thin = 2;
    const double when_stout = prototype.solid->has_facets() ? 3.8 : 4.3;
    return when_thin + (when_stout - when_thin) * stoutness;
}

}  // namespace

double uncrowded_exponent(const Stage& stage, const Prototype& prototype, double most) {
    constexpr double nearly_convex = 0.9;
    // Ellipses, rectangles and rings are quick to test, however thin.
    if (stage.dimensions < 3 && !prototype.solid->has_facets()) return most;
    const double stoutness = stoutness_of(prototype, stage.dimensions);
    if (stoutness == 1 && prototype.solidity > nearly_convex) return most;
    const std::vector<double> exclusions = exclusions_of(stage, prototype);
    return least_where(1, most, [&](double exponent) {
        return crowding(exclusions, stage.dimensions, exponent) > bearable_crowding(prototype, stoutness);
    });
}

std::vector<double> thicknesses_of(const Solid& solid, const Box& bounds, const Context& context) {
    constexpr int halvings = 16;
    constexpr std::size_t points_per_report = 64;
    const int dimensions = bounds.size().y > 0 ? 3 : 2;
    Cover cover(bounds.centre(), most_of(bounds.size()) / 2, dimensions);
    for (int i = 0; i < halvings; ++i)
        cover.refine([&](const glm::dvec3& centre, double radius) {
            throw_if_stopped(context);
            return solid.meets(centre, radius);
        });
    const std::span<const glm::dvec3> points = cover.centres();
    std::vector<double> thicknesses(points.size(), -1);
    parallel_stage(context, "measuring the container", points.size(), points_per_report, [&](std::size_t i) {
        if (solid.distance(points[i]) < 0)
            thicknesses[i] = thickness_at(solid, points[i], dimensions, most_of(bounds.size()));
    });
    std::erase(thicknesses, -1);
    std::ranges::stable_sort(thicknesses);
    return thicknesses;
}

}  // namespace tafoni::fill
