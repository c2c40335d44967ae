#include "rock/mining/cap.h"

#include "core/noise.h"
#include "geometry/half_edges.h"
#include "geometry/outlines.h"
#include "geometry/triangulate.h"

#include <glm/geometric.hpp>

#include <numeric>

namespace tafoni::rock {
namespace {

using Edge = HalfEdges::Edge;

/// As shares of the spacing: an edge longer than the first is split, unless that would put a point nearer
/// than the second to another, or to the rim.
constexpr double longest_edge = 1.4;
constexpr double least_room = 0.45;
constexpr std::size_t most_inner_points = 2000;

/// As shares of the cap's width: the height of its waves at full unevenness, and their length.
constexpr double wave_height = 0.16;
constexpr double wave_length = 0.5;
/// A point that is in the way is halved this often before it is laid flat.
constexpr int most_halvings = 2;

/// Keeps a triangulation Delaunay by flips (Lawson, 1977) as points are added.
class Refiner {
public:
    Refiner(Cap& cap, std::span<const Loop> rim)
        : points_(cap.points), rim_(rim), edges_(cap.triangles, cap.points.size()) {
        std::vector<Edge> all(edges_.size());
        std::iota(all.begin(), all.end(), 0);
        relax(std::move(all));
    }

    void add_points(double spacing) {
        const std::size_t most = points_.size() + most_inner_points;
        for (std::size_t before = 0; before != points_.size();) {
            before = points_.size();
            for (Edge edge = 0; edge < edges_.size() && points_.size() < most; ++edge) {
                if (edges_.twin(edge) > edge || !wants_split(edge, spacing)) continue;
                const Edge twin = edges_.twin(edge);
                points_.emplace_back(middle(edge), 0);
                edges_.split(edge, points_.size() - 1);
                relax({HalfEdges::previous(edge), HalfEdges::previous(twin), edges_.size() - 5,
                       edges_.size() - 2});
            }
        }
    }

    [[nodiscard]] std::vector<Triangle> triangles() const { return edges_.triangles(); }

private:
    [[nodiscard]] glm::dvec2 at(std::uint32_t point) const { return points_[point]; }
    [[nodiscard]] glm::dvec2 middle(Edge edge) const {
        return (at(edges_.from(edge)) + at(edges_.to(edge))) / 2.0;
    }

    [[nodiscard]] bool wants_split(Edge edge, double spacing) const {
        const glm::dvec2 point = middle(edge);
        const double room = least_room * spacing;
        if (2 * glm::distance(point, at(edges_.from(edge))) < longest_edge * spacing) return false;
        for (const Edge side : {edge, edges_.twin(edge)}) {
            if (glm::distance(point, at(edges_.apex(side))) < room) return false;
        }
        for (const Loop& loop : rim_) {
            for (std::size_t i = 0, last = loop.size() - 1; i < loop.size(); last = i++) {
                if (squared_distance(Segment{on_ground(loop[last]), on_ground(loop[i])}, on_ground(point)) <
                    room * room)
                    return false;
            }
        }
        return true;
    }

    /// Whether the two angles across the edge sum to more than a half turn, and the other diagonal would do.
    [[nodiscard]] bool wants_flip(Edge edge) const {
        if (edges_.twin(edge) == HalfEdges::none) return false;
        const glm::dvec2 a = at(edges_.from(edge));
        const glm::dvec2 b = at(edges_.to(edge));
        const glm::dvec2 c = at(edges_.apex(edge));
        const glm::dvec2 d = at(edges_.apex(edges_.twin(edge)));
        const double first = cross(a - c, b - c) * glm::dot(b - d, a - d);
        const double second = glm::dot(a - c, b - c) * cross(b - d, a - d);
        return first + second < -1e-9 * (std::abs(first) + std::abs(second)) && cross(d - a, c - a) > 0 &&
               cross(c - b, d - b) > 0;
    }

    void relax(std::vector<Edge> doubtful) {
        // Rounding could send flips round in a circle.
        for (std::size_t flips_left = 100 * std::size_t{edges_.size()};
             !doubtful.empty() && flips_left > 0;) {
            const Edge edge = doubtful.back();
            doubtful.pop_back();
            if (!wants_flip(edge)) continue;
            const Edge twin = edges_.twin(edge);
            edges_.flip(edge);
            --flips_left;
            doubtful.insert(doubtful.end(), {edge, twin, HalfEdges::next(edge), HalfEdges::next(twin)});
        }
    }

    std::vector<glm::dvec3>& points_;
    std::span<const Loop> rim_;
    HalfEdges edges_;
};

Face face_of(const Cap& cap, const Triangle& triangle) {
    return {cap.points[triangle[0]], cap.points[triangle[1]], cap.points[triangle[2]]};
}

/// Touching at a shared corner does not count.
bool pierces(const glm::dvec3& from, const glm::dvec3& to, const Face& face) {
    const glm::dvec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    if (glm::dot(from - face[0], normal) * glm::dot(to - face[0], normal) > 0) return false;
    if (std::ranges::any_of(face, [&](const glm::dvec3& corner) { return corner == from || corner == to; }))
        return false;
    const auto side = [&](int i) {
        return glm::dot(glm::cross(face[i] - from, face[(i + 1) % 3] - from), to - from);
    };
    const auto [least, most] = std::minmax({side(0), side(1), side(2)});
    return least >= 0 || most <= 0;
}

/// Whether the triangle meets the wall, or its corners did on their way from the plane or would a little
/// further on.
bool collides(const Face& moved, const Face& wall) {
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& corner = moved[i];
        if (pierces(corner, moved[(i + 1) % 3], wall) || pierces(wall[i], wall[(i + 1) % 3], moved))
            return true;
        if (corner.z != 0 && pierces({corner.x, corner.y, 0}, {corner.x, corner.y, 1.5 * corner.z}, wall))
            return true;
    }
    return false;
}

struct Bounds {
    glm::vec3 low;
    glm::vec3 high;

    explicit Bounds(const Face& face)
        : low(glm::min(face[0], glm::min(face[1], face[2]))),
          high(glm::max(face[0], glm::max(face[1], face[2]))) {}

    [[nodiscard]] bool meets(const Bounds& other) const {
        const glm::vec3 gaps = glm::max(low - other.high, other.low - high);
        return std::max(gaps.x, std::max(gaps.y, gaps.z)) <= 0;
    }
};

/// Checks the triangles that have an unsettled corner. Returns the inner points of those that meet a wall.
std::vector<bool> points_in_the_way(const Cap& cap, const std::vector<bool>& unsettled,
                                    std::span<const Face> walls, std::span<const Bounds> wall_bounds) {
    std::vector<bool> in_the_way(cap.points.size());
    for (const Triangle& triangle : cap.triangles) {
        if (!unsettled[triangle[0]] && !unsettled[triangle[1]] && !unsettled[triangle[2]]) continue;
        const Face face = face_of(cap, triangle);
        Bounds swept(face);
        swept.low.z = 1.5F * std::min(swept.low.z, 0.0F);
        swept.high.z = 1.5F * std::max(swept.high.z, 0.0F);
        for (std::size_t i = 0; i < walls.size(); ++i) {
            if (!swept.meets(wall_bounds[i]) || !collides(face, walls[i])) continue;
            for (const std::uint32_t point : triangle)
                in_the_way[point] = point >= cap.rim_size && cap.points[point].z != 0;
            break;
        }
    }
    return in_the_way;
}

}  // namespace

bool is_flat(const Face& face, double tolerance) {
    const auto& [a, b, c] = face;
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    return glm::length(glm::cross(b - a, c - a)) <= longest * std::max(tolerance, 3e-6 * longest);
}

Cap flat_cap(std::span<const Loop> rim, double spacing, double tolerance) {
    Cap cap = {.triangles = triangulate(rim), .area = area_of(rim)};
    for (const Loop& loop : rim) {
        for (const glm::dvec2& corner : loop) cap.points.emplace_back(corner, 0);
    }
    cap.rim_size = cap.points.size();
    Refiner refiner(cap, rim);
    if (spacing > 0) refiner.add_points(spacing);
    cap.triangles = refiner.triangles();
    cap.is_sound = std::ranges::all_of(cap.triangles, [&](const Triangle& triangle) {
        const Face face = face_of(cap, triangle);
        return glm::cross(face[1] - face[0], face[2] - face[0]).z > 0 && !is_flat(face, tolerance);
    });
    return cap;
}

double roughness_reach(const Cap& cap, double unevenness) {
    return unevenness * wave_height * std::sqrt(std::abs(cap.area));
}

void roughen(Cap& cap, double unevenness, std::span<const Face> walls, const Random& random) {
    const double reach = roughness_reach(cap, unevenness);
    const double frequency = 1 / (wave_length * std::sqrt(cap.area));
    std::vector<bool> unsettled(cap.points.size());
    for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
        glm::dvec3& point = cap.points[i];
        point.z =
            reach * std::clamp(1.5 * fractal_noise(random, point.x * frequency, point.y * frequency, 3, 0.6),
                               -1.0, 1.0);
        unsettled[i] = true;
    }
    const std::vector<Bounds> wall_bounds(walls.begin(), walls.end());
    for (int round = 0; std::ranges::find(unsettled, true) != unsettled.end(); ++round) {
        unsettled = points_in_the_way(cap, unsettled, walls, wall_bounds);
        for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
            if (unsettled[i]) cap.points[i].z *= round < most_halvings ? 0.5 : 0;
        }
    }
}

}  // namespace tafoni::rock
