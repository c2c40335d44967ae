#include "support/pile_checks.h"

#include "support/files.h"
#include "support/mesh_checks.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <sstream>
#include <stdexcept>

namespace tafoni::test {
namespace {

double distance_to_edge(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& point) {
    const double share = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
    return glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0, 1.0)));
}

double farthest_coordinate(const std::vector<Soup>& rocks) {
    double most = 0;
    for (const Soup& rock : rocks) {
        for (const auto& triangle : rock) {
            const glm::dvec3 size = glm::abs(triangle[0]);
            most = std::max({most, size.x, size.y, size.z});
        }
    }
    return most;
}

/// Scaled about its middle until every face has moved in by at least `depth`.
Soup shrunk(Soup rock, double depth) {
    const glm::dvec3 middle = measures_of(rock).centre;
    const double share = 1 - depth / distance_to(rock, middle);
    for (auto& triangle : rock) {
        for (glm::dvec3& corner : triangle) corner = middle + (corner - middle) * share;
    }
    return rock;
}

/// By a grid of points on each triangle, since a ridge of the ground can rise between its corners.
bool is_buried(const Soup& rock, const GroundHeight& ground, double rounding) {
    constexpr int steps = 4;
    return std::ranges::any_of(rock, [&](const auto& triangle) {
        for (int i = 0; i <= steps; ++i) {
            for (int j = 0; i + j <= steps; ++j) {
                const glm::dvec3 point = (triangle[0] * (1.0 * i) + triangle[1] * (1.0 * j) +
                                          triangle[2] * (1.0 * (steps - i - j))) /
                                         (1.0 * steps);
                if (point.y < ground(point.x, point.z) - rounding) return true;
            }
        }
        return false;
    });
}

int count_unjoined(std::size_t rocks, const std::vector<ContactPoint>& contacts, bool has_ground) {
    // The ground comes first.
    std::vector<bool> joined(rocks + 1);
    joined[has_ground ? 0 : 1] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (const auto& [a, b, point] : contacts) {
            if (joined.at(a + 1) != joined.at(b + 1)) joined[a + 1] = joined[b + 1] = grew = true;
        }
    }
    return static_cast<int>(std::count(joined.begin() + 1, joined.end(), false));
}

}  // namespace

std::vector<ContactPoint> read_contacts(const std::filesystem::path& path) {
    std::istringstream text(read_file(path));
    std::string header;
    if (!(text >> header) || header != "a,b,x,y,z") throw std::runtime_error("The header is " + header);
    std::vector<ContactPoint> contacts;
    char comma = 0;
    for (ContactPoint row; text >> row.a >> comma >> row.b >> comma >> row.point.x >> comma >> row.point.y >>
                           comma >> row.point.z;)
        contacts.push_back(row);
    if (!text.eof()) throw std::runtime_error("A row is not two whole numbers and a point.");
    return contacts;
}

double distance_to(const Soup& soup, const glm::dvec3& point) {
    double least = std::numeric_limits<double>::infinity();
    for (const auto& triangle : soup) {
        const glm::dvec3 normal =
            glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
        const double height = std::abs(glm::dot(point - triangle[0], normal));
        if (height >= least) continue;
        bool is_over = true;
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3& next = triangle[(i + 1) % 3];
            is_over &= glm::dot(glm::cross(next - triangle[i], point - triangle[i]), normal) >= 0;
            least = std::min(least, distance_to_edge(triangle[i], next, point));
        }
        if (is_over) least = height;
    }
    return least;
}

PileFaults check_pile(const std::vector<Soup>& rocks, const std::vector<ContactPoint>& contacts,
                      const GroundHeight& ground) {
    const double reach = farthest_coordinate(rocks);
    const double rounding = 4 * std::numeric_limits<float>::epsilon() * reach;
    PileFaults faults;
    std::vector<Soup> cores;
    for (const Soup& rock : rocks) {
        faults.flawed += flaws_of(rock).empty() ? 0 : 1;
        faults.buried += ground && is_buried(rock, ground, rounding) ? 1 : 0;
        // Each by an amount of its own, since faces that stay in one plane defeat the test for crossing.
        cores.push_back(shrunk(rock, rounding * (1 - 0.1 * static_cast<double>(cores.size()) /
                                                         static_cast<double>(rocks.size()))));
    }
    faults.overlapping = check_solids(cores, box_soup(glm::dvec3(reach))).overlapping;
    for (const auto& [a, b, point] : contacts) {
        const double gap = b >= 0   ? distance_to(rocks.at(b), point)
                           : ground ? std::abs(point.y - ground(point.x, point.z))
                                    : reach;
        faults.loose += a == b || std::max(gap, distance_to(rocks.at(a), point)) > rounding ? 1 : 0;
    }
    faults.unjoined = count_unjoined(rocks.size(), contacts, ground != nullptr);
    return faults;
}

double contacts_per_rock(const std::vector<ContactPoint>& contacts, std::size_t rocks) {
    const auto ends = 2 * std::ssize(contacts) - std::ranges::count(contacts, -1, &ContactPoint::b);
    return static_cast<double>(ends) / static_cast<double>(rocks);
}

}  // namespace tafoni::test
