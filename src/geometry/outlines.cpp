#include "geometry/outlines.h"

#include "core/vector_math.h"
#include "geometry/facet_bvh.h"

#include <glm/common.hpp>

#include <algorithm>

namespace tafoni {
namespace {

bool loop_encloses(const Loop& loop, const glm::dvec2& point) {
    int winding = 0;
    for (std::size_t i = 0; i < loop.size(); ++i)
        winding += ray_crossing(loop[i] - point, loop[(i + 1) % loop.size()] - point);
    return winding != 0;
}

/// A point that stands for the loop in nesting tests. It is halfway along the first edge, since loops may
/// share a corner.
glm::dvec2 test_point_of(const Loop& loop) {
    return (loop[0] + loop[1]) * 0.5;
}

}  // namespace

double signed_area(const Loop& loop) {
    double sum = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) sum += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
    return sum / 2;
}

double perimeter(const Loop& loop) {
    double sum = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) sum += math::distance(loop[i], loop[(i + 1) % loop.size()]);
    return sum;
}

Rectangle bounds_of(std::span<const Loop> loops) {
    Rectangle bounds = {glm::dvec2(1e300), glm::dvec2(-1e300)};
    for (const Loop& loop : loops) {
        for (const glm::dvec2& point : loop)
            bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
    }
    return bounds;
}

std::vector<Nesting> nesting_of(std::span<const Loop> loops) {
    std::vector<Nesting> nesting(loops.size());
    std::vector<double> parent_areas(loops.size(), 1e300);
    for (std::size_t outer = 0; outer < loops.size(); ++outer) {
        const Rectangle bounds = bounds_of(loops.subspan(outer, 1));
        const double area = std::abs(signed_area(loops[outer]));
        for (std::size_t inner = 0; inner < loops.size(); ++inner) {
            const glm::dvec2 point = test_point_of(loops[inner]);
            if (inner == outer || glm::clamp(point, bounds.low, bounds.high) != point) continue;
            if (!loop_encloses(loops[outer], point)) continue;
            ++nesting[inner].depth;
            if (area < parent_areas[inner]) nesting[inner].parent = static_cast<int>(outer);
            parent_areas[inner] = std::min(parent_areas[inner], area);
        }
    }
    return nesting;
}

std::vector<Loop> oriented(std::vector<Loop> loops) {
    for (Loop& loop : loops) {
        loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
        if (loop.size() > 1 && loop.front() == loop.back()) loop.pop_back();
    }
    std::erase_if(loops, [](const Loop& loop) { return signed_area(loop) == 0; });
    const std::vector<Nesting> nesting = nesting_of(loops);
    for (std::size_t i = 0; i < loops.size(); ++i) {
        if ((signed_area(loops[i]) < 0) != (nesting[i].depth % 2 == 1)) std::ranges::reverse(loops[i]);
    }
    return loops;
}

double area_of(std::span<const Loop> loops) {
    double sum = 0;
    for (const Loop& loop : loops) sum += signed_area(loop);
    return sum;
}

std::vector<std::size_t> essential_points(std::span<const glm::dvec3> line, double tolerance) {
    std::vector<std::size_t> kept = {0};
    // The ends of the chords still to be tested, with the nearest on top.
    std::vector<std::size_t> ends = {line.size() - 1};
    while (!ends.empty()) {
        const std::size_t from = kept.back();
        const Segment chord = {line[from], line[ends.back()]};
        std::size_t farthest = from;
        double worst = tolerance * tolerance;
        for (std::size_t i = from + 1; i < ends.back(); ++i) {
            const double error = squared_distance(chord, line[i]);
            if (error > worst) std::tie(farthest, worst) = std::pair(i, error);
        }
        if (farthest != from) {
            ends.push_back(farthest);
            continue;
        }
        kept.push_back(ends.back());
        ends.pop_back();
    }
    return kept;
}

Loop simplified(const Loop& loop, double tolerance) {
    std::vector<glm::dvec3> line(loop.size() + 1);
    for (std::size_t i = 0; i < line.size(); ++i) line[i] = on_ground(loop[i % loop.size()]);
    Loop kept;
    for (const std::size_t i : essential_points(line, tolerance)) {
        if (i < loop.size()) kept.push_back(loop[i]);
    }
    return kept;
}

}  // namespace tafoni
