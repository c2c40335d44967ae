#include "pile/collider.h"

#include "core/work.h"
#include "geometry/hull.h"
#include "geometry/primitives.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

/// Of a hull. It stays well within what engines allow.
constexpr std::size_t most_vertices = 64;
constexpr int most_halvings = 10;
/// A group this small is not halved.
constexpr std::size_t least_group = 12;
/// How far a hull may stand off the region, in lengths of the largest rock.
constexpr double widest_gap = 0.55;

class Wrapper {
public:
    Wrapper(const Region& region, const glm::dvec3& scale, const glm::dvec3& origin, const Context& context)
        : region_(region), scale_(scale), origin_(origin), context_(context) {
        const Mesh sphere = icosphere(2);
        directions_.assign(sphere.positions.begin(), sphere.positions.end());
    }

    void wrap(std::span<Lump> lumps, int halvings, std::vector<Mesh>& hulls) const {
        throw_if_stopped(context_);
        Box box;
        for (const Lump& lump : lumps) box.add(lump.centre);
        Mesh hull = hull_of(lumps, box.size() + scale_.x);
        if (halvings == most_halvings || lumps.size() <= least_group || !bridges(hull))
            return hulls.push_back(std::move(hull));
        const glm::dvec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
        const auto middle = std::stable_partition(lumps.begin(), lumps.end(), [&](const Lump& lump) {
            return lump.centre[axis] < box.centre()[axis];
        });
        wrap({lumps.begin(), middle}, halvings + 1, hulls);
        wrap({middle, lumps.end()}, halvings + 1, hulls);
    }

private:
    [[nodiscard]] glm::dvec3 farthest_along(const glm::dvec3& direction, std::span<const Lump> lumps) const {
        glm::dvec3 farthest = lumps.front().centre;
        for (const Lump& lump : lumps) {
            if (glm::dot(lump.centre - farthest, direction) < -lump.radius) continue;
            const glm::dvec3 point = lump.origin + lump.volume->farthest_along(direction * scale_) * scale_;
            if (glm::dot(point - farthest, direction) > 0) farthest = point;
        }
        return farthest;
    }

    /// Directions are spread evenly over the group's own shape, or a long one would be sampled only at its
    /// ends.
    [[nodiscard]] Mesh hull_of(std::span<const Lump> lumps, const glm::dvec3& size) const {
        std::vector<glm::vec3> points(directions_.size());
        parallel_for(context_, points.size(), [&](std::size_t i) {
            points[i] = farthest_along(glm::normalize(directions_[i] / size), lumps) - origin_;
        });
        return convex_hull(points, most_vertices);
    }

    [[nodiscard]] bool bridges(const Mesh& hull) const {
        const auto stands_off = [&](const glm::vec3& point) {
            return region_.depth_at(origin_ + glm::dvec3(point)) < -widest_gap * scale_.x;
        };
        return std::ranges::any_of(hull.triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            const std::vector<glm::vec3>& at = hull.positions;
            return stands_off((at[a] + at[b] + at[c]) / 3.0F) || stands_off((at[a] + at[b]) / 2.0F);
        });
    }

    const Region& region_;
    glm::dvec3 scale_;
    glm::dvec3 origin_;
    const Context& context_;
    std::vector<glm::dvec3> directions_;
};

}  // namespace

std::vector<Mesh> hulls_of(std::vector<Lump> lumps, const Region& region, const glm::dvec3& scale,
                           const glm::dvec3& origin, const Context& context) {
    std::vector<Mesh> hulls;
    Wrapper(region, scale, origin, context).wrap(lumps, 0, hulls);
    return hulls;
}

}  // namespace tafoni::pile
