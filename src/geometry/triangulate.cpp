// Ear clipping, after each hole is joined to its outer loop by a cut that is walked both ways (Eberly, 2002).
#include "geometry/triangulate.h"

#include "geometry/outlines.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace tafoni {
namespace {

/// Indices of corners, in order round a polygon.
using Ring = std::vector<std::uint32_t>;

double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return cross(b - a, c - a);
}

/// Whether the edge from `c` to `d` touches the cut from `a` to `b` anywhere but at the cut's ends.
bool blocks(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c, const glm::dvec2& d) {
    if (turn(a, b, c) == 0) return glm::dot(c - a, c - b) < 0;
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

class Triangulator {
public:
    explicit Triangulator(std::span<const Loop> loops) {
        for (const Loop& loop : loops) points_.insert(points_.end(), loop.begin(), loop.end());
    }

    /// From east to west, a hole's easternmost corner always sees some corner of the ring.
    void join_holes(Ring& ring, std::vector<Ring> holes) const {
        const auto eastness = [&](std::uint32_t corner) { return std::pair(points_[corner].x, corner); };
        for (Ring& hole : holes)
            std::rotate(hole.begin(), std::ranges::max_element(hole, {}, eastness), hole.end());
        std::ranges::sort(holes, std::greater(), [&](const Ring& hole) { return eastness(hole.front()); });
        for (Ring& hole : holes) {
            const std::size_t place = visible_corner(ring, points_[hole.front()]);
            hole.insert(hole.end(), {hole.front(), ring[place]});
            ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(place) + 1, hole.begin(), hole.end());
        }
    }

    void clip_ears(Ring ring, std::vector<Triangle>& triangles) const {
        std::size_t refused = 0;
        for (std::size_t place = 0; ring.size() >= 3; place = (place + 1) % ring.size()) {
            const Triangle ear = corner_at(ring, place);
            // Only loops that cross can run out of ears.
            if (!is_ear(ring, ear) && ++refused <= ring.size()) continue;
            triangles.push_back(ear);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(place));
            refused = 0;
        }
    }

private:
    static Triangle corner_at(const Ring& ring, std::size_t place) {
        return {ring[(place + ring.size() - 1) % ring.size()], ring[place], ring[(place + 1) % ring.size()]};
    }

    [[nodiscard]] bool opens_towards(const Triangle& corner, const glm::dvec2& point) const {
        const bool past_first = turn(points_[corner[0]], points_[corner[1]], point) > 0;
        const bool past_second = turn(points_[corner[1]], points_[corner[2]], point) > 0;
        const bool convex = turn(points_[corner[0]], points_[corner[1]], points_[corner[2]]) > 0;
        return convex ? past_first && past_second : past_first || past_second;
    }

    /// The place in the ring of the nearest corner east of `point` that a cut can reach.
    [[nodiscard]] std::size_t visible_corner(const Ring& ring, const glm::dvec2& point) const {
        std::vector<std::pair<double, std::size_t>> candidates;
        for (std::size_t place = 0; place < ring.size(); ++place) {
            const glm::dvec2& corner = points_[ring[place]];
            if (corner.x >= point.x && opens_towards(corner_at(ring, place), point))
                candidates.emplace_back(glm::distance(corner, point), place);
        }
        std::ranges::sort(candidates);
        for (const auto& [distance, place] : candidates) {
            bool blocked = false;
            for (std::size_t i = 0; i < ring.size() && !blocked; ++i)
                blocked = blocks(point, points_[ring[place]], points_[ring[i]],
                                 points_[ring[(i + 1) % ring.size()]]);
            if (!blocked) return place;
        }
        return 0;
    }

    [[nodiscard]] bool is_ear(const Ring& ring, const Triangle& ear) const {
        const glm::dvec2& a = points_[ear[0]];
        const glm::dvec2& b = points_[ear[1]];
        const glm::dvec2& c = points_[ear[2]];
        return turn(a, b, c) > 0 && std::ranges::none_of(ring, [&](std::uint32_t other) {
                   const glm::dvec2& p = points_[other];
                   return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a &&
                          p != b && p != c;
               });
    }

    std::vector<glm::dvec2> points_;
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Loop> loops) {
    std::vector<Ring> rings;
    for (const Loop& loop : loops) {
        const std::uint32_t first = rings.empty() ? 0 : rings.back().back() + 1;
        Ring& ring = rings.emplace_back(loop.size());
        std::iota(ring.begin(), ring.end(), first);
    }
    const std::vector<Nesting> nesting = nesting_of(loops);
    const auto is_hole = [&](std::size_t i) {
        return nesting[i].depth % 2 == 1 && nesting[nesting[i].parent].depth % 2 == 0;
    };
    std::vector<std::vector<Ring>> holes(rings.size());
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (is_hole(i)) holes[nesting[i].parent].push_back(rings[i]);
    }
    const Triangulator triangulator(loops);
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (is_hole(i)) continue;
        triangulator.join_holes(rings[i], std::move(holes[i]));
        triangulator.clip_ears(std::move(rings[i]), triangles);
    }
    return triangles;
}

}  // namespace tafoni
