#include "support/stone_checks.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <utility>

namespace tafoni::test {

int overlapping_pairs(std::vector<BoundingSphere> spheres) {
    std::ranges::sort(spheres, {},
                      [](const BoundingSphere& sphere) { return sphere.centre.x - sphere.radius; });
    int pairs = 0;
    for (auto first = spheres.begin(); first != spheres.end(); ++first) {
        for (auto second = first + 1;
             second != spheres.end() && second->centre.x - second->radius <= first->centre.x + first->radius;
             ++second) {
            if (std::abs(first->centre.z - second->centre.z) > first->radius + second->radius) continue;
            pairs += glm::distance(first->centre, second->centre) < first->radius + second->radius ? 1 : 0;
        }
    }
    return pairs;
}

double size_slope_of(const std::vector<BoundingSphere>& spheres, double smallest, double largest) {
    double mean = 0;
    for (const BoundingSphere& sphere : spheres)
        mean += std::log(2 * sphere.radius / smallest) / static_cast<double>(spheres.size());
    const double span = std::log(largest / smallest);
    double low = 0.01;
    double high = 10;
    while (high - low > 1e-4) {
        const double slope = (low + high) / 2;
        (1 / slope - span / std::expm1(slope * span) > mean ? low : high) = slope;
    }
    return low;
}

double strongest_wave(const std::vector<BoundingSphere>& spheres, double side) {
    constexpr int fewest = 8;
    constexpr int most = 400;
    double strongest = 0;
    for (const int axis : {0, 2}) {
        std::vector<std::complex<double>> sums(most + 1);
        for (const BoundingSphere& sphere : spheres) {
            const auto step = std::polar(
                1.0, 2 * std::numbers::pi * (sphere.centre[axis] - spheres[0].centre[axis]) / side);
            std::complex<double> phase = 1;
            for (std::complex<double>& sum : sums) sum += std::exchange(phase, phase * step);
        }
        for (int waves = fewest; waves <= most; ++waves)
            strongest = std::max(strongest, std::norm(sums[waves]));
    }
    return strongest / static_cast<double>(spheres.size());
}

Soup placed_soup(const Mesh& mesh, const Transform& transform) {
    const auto place = [&](std::uint32_t vertex) {
        return transform.translation +
               transform.rotation * glm::dvec3(mesh.positions[vertex]) * transform.scale;
    };
    Soup soup;
    for (const auto& [a, b, c] : mesh.triangles) soup.push_back({place(a), place(b), place(c)});
    return soup;
}

std::pair<double, double> clearances(const Soup& solid,
                                     const std::function<double(const glm::dvec3&)>& ground) {
    double least = NAN;
    double greatest = NAN;
    for (const auto& face : solid) {
        for (const glm::dvec3& corner : face) {
            const double clearance = ground(corner);
            least = std::fmin(least, clearance);
            greatest = std::fmax(greatest, clearance);
        }
    }
    return {least, greatest};
}

std::function<double(const glm::dvec3&)> above(const Soup& ground) {
    double area = 0;
    for (const auto& [a, b, c] : ground) area += std::abs(glm::cross(b - a, c - a).y);
    const double side = 2 * std::sqrt(area / static_cast<double>(ground.size()));
    const auto bin = [side](const glm::dvec3& point) {
        return std::pair<std::int64_t, std::int64_t>(std::floor(point.x / side), std::floor(point.z / side));
    };
    std::map<std::pair<std::int64_t, std::int64_t>, Soup> bins;
    for (const auto& face : ground) {
        const glm::dvec3 low = glm::min(face[0], glm::min(face[1], face[2]));
        const glm::dvec3 high = glm::max(face[0], glm::max(face[1], face[2]));
        for (std::int64_t x = bin(low).first; x <= bin(high).first; ++x) {
            for (std::int64_t z = bin(low).second; z <= bin(high).second; ++z) bins[{x, z}].push_back(face);
        }
    }
    return [bin, bins = std::move(bins)](const glm::dvec3& point) -> double {
        const auto found = bins.find(bin(point));
        if (found == bins.end()) return NAN;
        for (const auto& [a, b, c] : found->second) {
            const glm::dvec3 normal = glm::cross(b - a, c - a);
            const auto is_inside = [&](const glm::dvec3& from, const glm::dvec3& to) {
                return glm::cross(to - from, point - from).y * normal.y >= 0;
            };
            if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
                return glm::dot(point - a, normal) / normal.y;
        }
        return NAN;
    };
}

}  // namespace tafoni::test
