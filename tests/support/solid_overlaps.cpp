// Two solids overlap if an edge of one passes through a triangle of the other, or if one holds a corner of
// the other, by the solid angle that it subtends there.
#include "support/overlaps.h"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace tafoni::test {
namespace {

using Corners = std::array<glm::dvec3, 3>;

struct Bounds {
    glm::dvec3 low = glm::dvec3(1e300);
    glm::dvec3 high = glm::dvec3(-1e300);

    void add(const Corners& corners) {
        for (const glm::dvec3& corner : corners) low = glm::min(low, corner), high = glm::max(high, corner);
    }
    [[nodiscard]] bool meets(const Bounds& other) const {
        return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
    }
};

Bounds bounds_of(std::span<const Corners> soup) {
    Bounds bounds;
    for (const Corners& corners : soup) bounds.add(corners);
    return bounds;
}

double orientation(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::dvec3& d) {
    return glm::dot(glm::cross(b - a, c - a), d - a);
}

bool pierces(const Corners& edges, const Corners& face) {
    const auto& [a, b, c] = face;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& p = edges[i];
        const glm::dvec3& q = edges[(i + 1) % 3];
        if (orientation(a, b, c, p) * orientation(a, b, c, q) >= 0) continue;
        const auto [least, most] =
            std::minmax({orientation(p, q, a, b), orientation(p, q, b, c), orientation(p, q, c, a)});
        if (least >= 0 || most <= 0) return true;
    }
    return false;
}

/// Halves the larger list until the two are apart or single.
bool surfaces_cross(Soup first, Soup second) {
    const Bounds first_bounds = bounds_of(first);
    std::erase_if(second, [&](const Corners& face) { return !bounds_of({&face, 1}).meets(first_bounds); });
    if (second.empty()) return false;
    if (first.size() == 1)
        return std::ranges::any_of(
            second, [&](const Corners& face) { return pierces(first[0], face) || pierces(face, first[0]); });
    const Bounds second_bounds = bounds_of(second);
    std::erase_if(first, [&](const Corners& face) { return !bounds_of({&face, 1}).meets(second_bounds); });
    const auto middle = first.begin() + std::ssize(first) / 2;
    return surfaces_cross({first.begin(), middle}, second) || surfaces_cross({middle, first.end()}, second);
}

bool overlap(const Soup& first, Soup second, const glm::dvec3& shift) {
    for (Corners& face : second) face = {face[0] + shift, face[1] + shift, face[2] + shift};
    return surfaces_cross(first, second) || holds(first, second[0][0]) || holds(second, first[0][0]);
}

bool is_closed(const Soup& soup) {
    std::map<std::array<double, 6>, int> balances;
    for (const Corners& face : soup) {
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3& p = face[i];
            const glm::dvec3& q = face[(i + 1) % 3];
            ++balances[{p.x, p.y, p.z, q.x, q.y, q.z}];
            --balances[{q.x, q.y, q.z, p.x, p.y, p.z}];
        }
    }
    return volume_of(soup) > 0 &&
           std::ranges::all_of(balances, [](const auto& edge) { return edge.second == 0; });
}

}  // namespace

Soup box_soup(const glm::dvec3& size) {
    Soup soup;
    for (int axis = 0; axis < 3; ++axis) {
        glm::dmat3 sides(0);
        for (int i = 0; i < 3; ++i) sides[i][(axis + i) % 3] = size[(axis + i) % 3];
        const auto [across, u, v] = std::array{sides[0], sides[1], sides[2]};
        soup.insert(soup.end(), {{{{0, 0, 0}, v, u}},
                                 {u, v, u + v},
                                 {across, across + u, across + v},
                                 {across + u, size, across + v}});
    }
    return soup;
}

bool holds(const Soup& soup, const glm::dvec3& point) {
    double half_angle = 0;
    for (const Corners& face : soup) {
        const glm::dvec3 a = glm::normalize(face[0] - point);
        const glm::dvec3 b = glm::normalize(face[1] - point);
        const glm::dvec3 c = glm::normalize(face[2] - point);
        half_angle +=
            std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return std::abs(half_angle) > glm::pi<double>();
}

double volume_of(const Soup& soup) {
    double sum = 0;
    for (const Corners& face : soup) sum += orientation(soup[0][0], face[0], face[1], face[2]);
    return sum / 6;
}

Faults check_solids(const std::vector<Soup>& solids, const Soup& container, const glm::dvec3& period) {
    Faults faults;
    std::vector<Bounds> bounds;
    const bool wraps = period.x > 0;
    for (const Soup& solid : solids) {
        bounds.push_back(bounds_of(solid));
        faults.open += is_closed(solid) ? 0 : 1;
        if (!wraps)
            faults.outside += surfaces_cross(solid, container) || !holds(container, solid[0][0]) ? 1 : 0;
        // The images lie up to two periods away along each axis.
        for (int image = 0; image < (wraps ? 125 : 1); ++image) {
            const glm::dvec3 shift =
                glm::dvec3(glm::ivec3(image % 5, image / 5 % 5, image / 25) - 2) * period;
            const std::size_t others = bounds.size() - (shift == glm::dvec3(0) ? 1 : 0);
            for (std::size_t j = 0; j < others; ++j) {
                if (bounds.back().meets({bounds[j].low + shift, bounds[j].high + shift}) &&
                    overlap(solid, solids[j], shift))
                    ++faults.overlapping;
            }
        }
    }
    return faults;
}

}  // namespace tafoni::test
