#include "pile/collider.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/hull.h"
#include "geometry/primitives.h"

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

/// Well within the limits of physics engines.
constexpr std::size_t max_hull_vertices = 64;
constexpr int max_split_depth = 10;
/// A group of at most this many rocks is not split.
constexpr std::size_t min_group_size = 12;
/// How far outside the region a hull's surface may lie, in lengths of the largest rock.
constexpr double max_hull_gap = 0.55;

class HullBuilder {
public:
    HullBuilder(const RegionSolid& region, const glm::dvec3& scale, const glm::dvec3& origin,
                const Context& context)
        : region_(region), scale_(scale), origin_(origin), context_(context) {
        const Mesh sphere = icosphere(2);
        directions_.assign(sphere.positions.begin(), sphere.positions.end());
    }

    /// Appends the hull of `rocks`, or else splits them in two and recurses. `depth` counts the splits so
    /// far.
    void add_hulls(std::span<ColliderRock> rocks, int depth, std::vector<Mesh>& hulls) const {
        assert(!rocks.empty());
        throw_if_stopped(context_);
        Box box;
        for (const ColliderRock& rock : rocks) box.add(rock.centre);
        Mesh hull = hull_of(rocks, box.size() + scale_.x);
        if (depth == max_split_depth || rocks.size() <= min_group_size || !bridges_concavity(hull))
            return hulls.push_back(std::move(hull));
        // Split at the middle of the longest axis.
        const glm::dvec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        const auto middle = std::stable_partition(rocks.begin(), rocks.end(), [&](const ColliderRock& rock) {
            return rock.centre[axis] < box.centre()[axis];
        });
        add_hulls({rocks.begin(), middle}, depth + 1, hulls);
        add_hulls({middle, rocks.end()}, depth + 1, hulls);
    }

private:
    /// The support point of a group: its farthest corner along a unit vector, in metres.
    [[nodiscard]] glm::dvec3 farthest_along(const glm::dvec3& direction,
                                            std::span<const ColliderRock> rocks) const {
        glm::dvec3 farthest = rocks.front().centre;
        for (const ColliderRock& rock : rocks) {
            if (math::dot(rock.centre - farthest, direction) < -rock.radius) continue;
            const glm::dvec3 point = rock.origin + rock.volume->farthest_along(direction * scale_) * scale_;
            if (math::dot(point - farthest, direction) > 0) farthest = point;
        }
        return farthest;
    }

    /// The hull of the group's support points. The directions are scaled to the group's `size`, or a long
    /// group would be sampled only at its ends.
    [[nodiscard]] Mesh hull_of(std::span<const ColliderRock> rocks, const glm::dvec3& size) const {
        std::vector<glm::vec3> points(directions_.size());
        parallel_for(context_, points.size(), [&](std::size_t i) {
            points[i] = farthest_along(math::normalize(directions_[i] / size), rocks) - origin_;
        });
        return convex_hull(points, max_hull_vertices);
    }

    /// Whether the hull lies far outside the region at any triangle's centroid, or its first edge's midpoint.
    [[nodiscard]] bool bridges_concavity(const Mesh& hull) const {
        const auto is_far_outside = [&](const glm::vec3& point) {
            return region_.depth_at(origin_ + glm::dvec3(point)) < -max_hull_gap * scale_.x;
        };
        return std::ranges::any_of(hull.triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            const std::vector<glm::vec3>& points = hull.positions;
            return is_far_outside((points[a] + points[b] + points[c]) / 3.0F) ||
                   is_far_outside((points[a] + points[b]) / 2.0F);
        });
    }

    const RegionSolid& region_;
    glm::dvec3 scale_;
    glm::dvec3 origin_;
    const Context& context_;
    std::vector<glm::dvec3> directions_;  ///< Unit vectors spread over the sphere.
};

}  // namespace

std::vector<Mesh> collider_hulls(std::vector<ColliderRock> rocks, const RegionSolid& region,
                                 const glm::dvec3& scale, const glm::dvec3& origin, const Context& context) {
    std::vector<Mesh> hulls;
    HullBuilder(region, scale, origin, context).add_hulls(rocks, 0, hulls);
    return hulls;
}

}  // namespace tafoni::pile
