// Greedy insertion (Garland and Heckbert, 1995): the sample that the mesh misses most becomes a vertex, and
// flips keep the triangles Delaunay. Vertices are whole nodes, so every test of position is exact.
#include "geometry/adaptive_mesh.h"

#include "core/fail.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace tafoni {

namespace {

using Point = glm::ivec2;
using Corners = std::array<Point, 3>;
using Edge = HalfEdges::Edge;
using Heights = GridView<const float>;
using Weights = GridView<const std::uint8_t>;

constexpr std::string_view stage = "simplifying the mesh";

/// Up to here, `is_in_circle` fits 64 bits.
constexpr int most_samples = 32769;
constexpr std::size_t vertices_per_check = 4096;
/// The first triangles are few, but each covers much of the grid.
constexpr int tallest_unchecked = 64;

/// Twice the triangle's area, and positive if it faces up.
std::int64_t turn(Point a, Point b, Point c) {
    return std::int64_t{b.y - a.y} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.y - a.y);
}

bool is_in_circle(Point point, const Corners& corners) {
    const auto& [a, b, c] = corners;
    const auto lift = [&](Point corner) {
        const Point step = corner - point;
        return std::int64_t{step.x} * step.x + std::int64_t{step.y} * step.y;
    };
    return lift(a) * turn(point, b, c) + lift(b) * turn(point, c, a) + lift(c) * turn(point, a, b) > 0;
}

std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// A sample, and how far the mesh is from it.
struct Miss {
    double error = 0;
    Point at = {0, 0};
};

/// Narrows `first` and `last` to the columns of `row` that lie in the triangle or on its edges.
void clip_row(const Corners& corners, int row, std::int64_t& first, std::int64_t& last) {
    for (int i = 0; i < 3; ++i) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % 3];
        const std::int64_t at_column_0 = turn(from, to, {0, row});
        if (to.y > from.y) first = std::max(first, -floor_quotient(at_column_0, to.y - from.y));
        if (to.y < from.y) last = std::min(last, floor_quotient(at_column_0, from.y - to.y));
    }
}

/// The grid's border is left out, since its vertices are settled beforehand.
Miss worst_within(Heights heights, Weights weights, const Corners& corners, const Context& context) {
    const auto& [a, b, c] = corners;
    const double base = heights(a.x, a.y);
    const glm::dvec2 slope = (glm::dvec2(a.y - c.y, c.x - a.x) * (heights(b.x, b.y) - base) +
                              glm::dvec2(b.y - a.y, a.x - b.x) * (heights(c.x, c.y) - base)) /
                             static_cast<double>(turn(a, b, c));
    const Point low = glm::max(glm::min(glm::min(a, b), c), 1);
    const Point high = glm::min(glm::max(glm::max(a, b), c), Point(heights.width, heights.height) - 2);
    const bool is_large = high.y - low.y > tallest_unchecked;
    Miss worst;
    for (int row = low.y; row <= high.y; ++row) {
        if (is_large) throw_if_stopped(context);
        std::int64_t first = low.x;
        std::int64_t last = high.x;
        clip_row(corners, row, first, last);
        const double level = base + slope.y * (row - a.y);
        for (auto column = static_cast<int>(std::min(first, last + 1)); column <= last; ++column) {
            double error = std::abs(level + slope.x * (column - a.x) - heights(column, row));
            if (weights.width > 0) error *= weights(column, row);
            // Rounding can make the plane miss its own corner.
            if (error > worst.error && std::ranges::count(corners, Point(column, row)) == 0)
                worst = {error, {column, row}};
        }
    }
    return worst;
}

Miss worst_between(Heights heights, Point first, Point last) {
    const int steps = last.x - first.x + last.y - first.y;
    const double base = heights(first.x, first.y);
    const double slope = (heights(last.x, last.y) - base) / steps;
    Miss worst;
    for (int i = 1; i < steps; ++i) {
        const Point at = first + (last - first) / steps * i;
        const double error = std::abs(base + slope * i - heights(at.x, at.y));
        if (error > worst.error) worst = {error, at};
    }
    return worst;
}

/// The vertices of one side, from its north or west end to the other, as Douglas and Peucker would pick them.
std::vector<Point> side_between(Heights heights, Point first, Point last, double max_error) {
    std::vector<Point> side = {first};
    for (std::vector<Point> ahead = {last}; !ahead.empty();) {
        const Miss worst = worst_between(heights, side.back(), ahead.back());
        if (worst.error > max_error) {
            ahead.push_back(worst.at);
        } else {
            side.push_back(ahead.back());
            ahead.pop_back();
        }
    }
    return side;
}

/// The border, anticlockwise from above, and then the middle.
std::vector<Point> first_vertices(Heights heights, double max_error) {
    const Point far = {heights.width - 1, heights.height - 1};
    const std::vector<Point> west = side_between(heights, {0, 0}, {0, far.y}, max_error);
    const std::vector<Point> south = side_between(heights, {0, far.y}, far, max_error);
    const std::vector<Point> east = side_between(heights, {far.x, 0}, far, max_error);
    const std::vector<Point> north = side_between(heights, {0, 0}, {far.x, 0}, max_error);
    std::vector<Point> points(west.begin(), west.end() - 1);
    points.insert(points.end(), south.begin(), south.end() - 1);
    points.insert(points.end(), east.rbegin(), east.rend() - 1);
    points.insert(points.end(), north.rbegin(), north.rend() - 1);
    points.push_back(far / 2);
    return points;
}

HalfEdges fan_around_last(std::size_t vertices) {
    const auto middle = static_cast<std::uint32_t>(vertices - 1);
    std::vector<Triangle> fan(middle);
    for (std::uint32_t i = 0; i < middle; ++i) fan[i] = {i, (i + 1) % middle, middle};
    return {fan, vertices};
}

class Triangulation {
public:
    Triangulation(Heights heights, Weights weights, double max_error, const Context& context)
        : context_(context),
          heights_(heights),
          weights_(weights),
          max_error_(max_error),
          points_(first_vertices(heights, max_error)),
          edges_(fan_around_last(points_.size())) {
        for (Edge edge = 0; edge < edges_.size(); edge += 3) touch(edge);
        settle();
    }

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] std::vector<Triangle> triangles() const { return edges_.triangles(); }

    /// Halving the error takes about twice the vertices, so this is about the share that it has.
    [[nodiscard]] double share_done() const {
        return queue_.empty() ? 1 : max_error_ / queue_.top().miss.error;
    }

    /// Adds a vertex, unless the mesh is near enough.
    bool refine() {
        while (!queue_.empty() && queue_.top().version != versions_[queue_.top().triangle]) queue_.pop();
        if (queue_.empty()) return false;
        insert(3 * queue_.top().triangle, queue_.top().miss.at);
        settle();
        return true;
    }

private:
    struct Candidate {
        Miss miss;
        std::uint32_t triangle = 0;
        std::uint32_t version = 0;

        /// No two tie, so every heap gives one order.
        bool operator<(const Candidate& other) const {
            return std::tie(miss.error, triangle, version) <
                   std::tie(other.miss.error, other.triangle, other.version);
        }
    };

    [[nodiscard]] Corners corners_from(Edge edge) const {
        return {points_[edges_.from(edge)], points_[edges_.to(edge)], points_[edges_.apex(edge)]};
    }

    void insert(Edge first, Point point) {
        const auto vertex = static_cast<std::uint32_t>(points_.size());
        points_.push_back(point);
        Edge edge = first;
        while (edge < first + 3 && turn(points_[edges_.from(edge)], points_[edges_.to(edge)], point) != 0)
            ++edge;
        if (edge < first + 3) {
            touch(edges_.twin(edge));
            edges_.split(edge, vertex);
        } else {
            edges_.split_triangle(first, vertex);
        }
        for (const Edge changed : {first, edges_.size() - 6, edges_.size() - 3}) touch(changed);
    }

    /// Notes that the edge's triangle is new or has changed.
    void touch(Edge edge) {
        changed_.push_back(edge / 3);
        doubtful_.insert(doubtful_.end(), {edge, HalfEdges::next(edge), HalfEdges::previous(edge)});
    }

    /// Makes the triangles Delaunay again, and measures those that changed.
    void settle() {
        while (!doubtful_.empty()) {
            const Edge edge = doubtful_.back();
            const Edge other = edges_.twin(edge);
            doubtful_.pop_back();
            if (other == HalfEdges::none || !is_in_circle(points_[edges_.apex(other)], corners_from(edge)))
                continue;
            edges_.flip(edge);
            touch(edge);
            touch(other);
        }
        versions_.resize(edges_.size() / 3);
        std::ranges::sort(changed_);
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        for (const std::uint32_t triangle : changed_) {
            const Candidate candidate = {
                worst_within(heights_, weights_, corners_from(3 * triangle), context_), triangle,
                ++versions_[triangle]};
            if (candidate.miss.error > max_error_) queue_.push(candidate);
        }
        changed_.clear();
    }

    const Context& context_;
    Heights heights_;
    Weights weights_;
    double max_error_;
    std::vector<Point> points_;
    HalfEdges edges_;
    /// How often each triangle has changed, which tells an outdated candidate.
    std::vector<std::uint32_t> versions_;
    std::priority_queue<Candidate> queue_;
    std::vector<std::uint32_t> changed_;
    std::vector<Edge> doubtful_;
};

/// The triangulation is freed before the mesh gets its vertices.
std::pair<std::vector<Point>, std::vector<Triangle>> triangulate(Heights heights, Weights weights,
                                                                 double max_error, double held_bytes,
                                                                 const Context& context) {
    report_progress(context, stage, 0);
    Triangulation triangulation(heights, weights, max_error, context);
    double done = 0;
    while (triangulation.refine()) {
        const std::size_t vertices = triangulation.points().size();
        if (vertices % vertices_per_check != 0) continue;
        done = std::max(done, triangulation.share_done());
        report_progress(context, stage, done);
        require_adaptive_memory(static_cast<double>(vertices), held_bytes, context);
    }
    return {triangulation.points(), triangulation.triangles()};
}

/// From the faces. The grid's own normal is that of one sample, and would stain the wide triangles around it.
void add_normals(Mesh& mesh, const Context& context) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        throw_if_stopped(context);
        const glm::dvec3 normal = area_normal(mesh, triangle);
        for (const std::uint32_t vertex : triangle) sums[vertex] += normal;
    }
    mesh.normals.reserve(sums.size());
    for (const glm::dvec3& sum : sums) mesh.normals.emplace_back(glm::normalize(sum));
}

}  // namespace

void require_adaptive_memory(double vertices, double held_bytes, const Context& context) {
    require_memory(context, held_bytes + adaptive_vertex_bytes * vertices,
                   "A mesh with so small a --max-error");
}

double adaptive_vertices(GridView<const float> heights, double max_error) {
    const auto is_on_border = [&](const Point& point) {
        return point.x % (heights.width - 1) == 0 || point.y % (heights.height - 1) == 0;
    };
    const std::vector<Point> points = triangulate(heights, {}, max_error, 0, {}).first;
    // Neighbours share the border. Its corners and the middle are there whatever the heights.
    const auto border = static_cast<double>(std::ranges::count_if(points, is_on_border));
    return static_cast<double>(points.size()) - border - 1 + (border - 4) / 2;
}

Mesh adaptive_mesh(GridView<const float> heights, double spacing, double max_error, const Context& context,
                   Weights weights, double held_bytes) {
    if (std::max(heights.width, heights.height) > most_samples)
        fail(ErrorKind::bad_value, "--max-error takes up to {} samples a side. Make the window in parts.",
             most_samples);
    auto [points, triangles] = triangulate(heights, weights, max_error, held_bytes, context);
    Mesh mesh = {.triangles = std::move(triangles)};
    mesh.positions.reserve(points.size());
    mesh.uvs.reserve(points.size());
    for (const Point& point : points) {
        mesh.positions.emplace_back(point.x * spacing, heights(point.x, point.y), point.y * spacing);
        mesh.uvs.emplace_back(point.x / (heights.width - 1.0), point.y / (heights.height - 1.0));
    }
    add_normals(mesh, context);
    return mesh;
}

}  // namespace tafoni
