// Ear clipping, after each hole is joined to its outer loop by a bridge edge that is walked both ways
// (Eberly, 2002).
#include "geometry/triangulate.h"

#include "core/vector_math.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace tafoni {
namespace {

/// Indices of corners, in order round a polygon.
using CornerRing = std::vector<std::uint32_t>;

double orientation(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return cross(b - a, c - a);
}

/// Whether the edge from `c` to `d` touches the bridge from `a` to `b` anywhere but at the bridge's ends.
bool blocks_bridge(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c, const glm::dvec2& d) {
    if (orientation(a, b, c) == 0) return math::dot(c - a, c - b) < 0;
    return orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0;
}

class EarClipper {
public:
    explicit EarClipper(std::span<const Loop> loops) {
        for (const Loop& loop : loops) std::ranges::copy(loop, std::back_inserter(points_));
    }

    /// Splices the holes into the ring from east (+X) to west, so that each one's easternmost corner always
    /// sees some corner of the ring.
    void join_holes(CornerRing& ring, std::vector<CornerRing> holes) const {
        const auto eastness = [&](std::uint32_t corner) { return std::pair(points_[corner].x, corner); };
        for (CornerRing& hole : holes)
            std::rotate(hole.begin(), std::ranges::max_element(hole, {}, eastness), hole.end());
        std::ranges::sort(holes, std::greater(),
                          [&](const CornerRing& hole) { return eastness(hole.front()); });
        for (CornerRing& hole : holes) {
            const std::size_t position = visible_corner(ring, points_[hole.front()]);
            hole.insert(hole.end(), {hole.front(), ring[position]});
            ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(position) + 1, hole.begin(), hole.end());
        }
    }

    void clip_ears(CornerRing ring, std::vector<Triangle>& triangles) const {
        std::size_t refused = 0;
        for (std::size_t position = 0; ring.size() >= 3; position = (position + 1) % ring.size()) {
            const Triangle ear = corner_at(ring, position);
            // Only loops that cross can run out of ears. After a whole lap with none, a corner is clipped
            // anyway.
            if (!is_ear(ring, ear) && ++refused <= ring.size()) continue;
            triangles.push_back(ear);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(position));
            refused = 0;
        }
    }

private:
    /// The corner at `position`, between its two neighbours.
    static Triangle corner_at(const CornerRing& ring, std::size_t position) {
        return {ring[(position + ring.size() - 1) % ring.size()], ring[position],
                ring[(position + 1) % ring.size()]};
    }

    /// Whether the point lies within the corner's interior angle.
    [[nodiscard]] bool opens_towards(const Triangle& corner, const glm::dvec2& point) const {
        const bool past_first = orientation(points_[corner[0]], points_[corner[1]], point) > 0;
        const bool past_second = orientation(points_[corner[1]], points_[corner[2]], point) > 0;
        const bool convex = orientation(points_[corner[0]], points_[corner[1]], points_[corner[2]]) > 0;
        return convex ? past_first && past_second : past_first || past_second;
    }

    /// The position in the ring of the nearest corner east of `point` that is visible from it.
    [[nodiscard]] std::size_t visible_corner(const CornerRing& ring, const glm::dvec2& point) const {
        std::vector<std::pair<double, std::size_t>> candidates;
        for (std::size_t position = 0; position < ring.size(); ++position) {
            const glm::dvec2& corner = points_[ring[position]];
            if (corner.x >= point.x && opens_towards(corner_at(ring, position), point))
                candidates.emplace_back(math::distance(corner, point), position);
        }
        std::ranges::sort(candidates);
        for (const auto& [distance, position] : candidates) {
            bool blocked = false;
            for (std::size_t i = 0; i < ring.size() && !blocked; ++i)
                blocked = blocks_bridge(point, points_[ring[position]], points_[ring[i]],
                                        points_[ring[(i + 1) % ring.size()]]);
            if (!blocked) return position;
        }
        return 0;
    }

    /// Whether the corner is convex, and no other corner lies in or on its triangle.
    [[nodiscard]] bool is_ear(const CornerRing& ring, const Triangle& ear) const {
        const glm::dvec2& a = points_[ear[0]];
        const glm::dvec2& b = points_[ear[1]];
        const glm::dvec2& c = points_[ear[2]];
        return orientation(a, b, c) > 0 && std::ranges::none_of(ring, [&](std::uint32_t other) {
                   const glm::dvec2& p = points_[other];
                   return orientation(c, a, p) >= 0 && orientation(a, b, p) >= 0 &&
                          orientation(b, c, p) >= 0 && p != a && p != b && p != c;
               });
    }

    std::vector<glm::dvec2> points_;
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Loop> loops) {
    std::vector<CornerRing> rings;
    for (const Loop& loop : loops) {
        const std::uint32_t first = rings.empty() ? 0 : rings.back().back() + 1;
        CornerRing& ring = rings.emplace_back(loop.size());
        std::iota(ring.begin(), ring.end(), first);
    }
    const std::vector<Nesting> nesting = nesting_of(loops);
    const auto is_hole = [&](std::size_t i) {
        return nesting[i].depth % 2 == 1 && nesting[nesting[i].parent].depth % 2 == 0;
    };
    std::vector<std::vector<CornerRing>> holes(rings.size());
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (is_hole(i)) holes[nesting[i].parent].push_back(rings[i]);
    }
    const EarClipper clipper(loops);
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (is_hole(i)) continue;
        clipper.join_holes(rings[i], std::move(holes[i]));
        clipper.clip_ears(std::move(rings[i]), triangles);
    }
    return triangles;
}

}  // namespace tafoni
