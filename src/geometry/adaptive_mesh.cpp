// Greedy insertion (Garland and Heckbert, 1995): the sample with the largest error becomes a vertex, and edge
// flips keep the triangles Delaunay. Vertices have integer coordinates, so every geometric predicate is
// exact.
#include "geometry/adaptive_mesh.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/meshes.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace tafoni {

namespace {

/// A sample's column (x) and row (y).
using GridPoint = glm::ivec2;
using GridTriangle = std::array<GridPoint, 3>;
using HalfEdge = HalfEdges::Edge;
using HeightView = GridView<const float>;
using WeightView = GridView<const std::uint8_t>;

constexpr std::string_view simplifying_stage = "simplifying the mesh";

/// Up to this size, `is_in_circle` fits in 64 bits.
constexpr int max_samples_per_side = 32769;
/// Progress and the memory budget are checked once for this many new vertices.
constexpr std::size_t vertices_per_check = 4096;
/// Taller triangles check for cancellation at every row. The first triangles are few, but each covers much of
/// the grid.
constexpr int max_rows_unchecked = 64;

/// Twice the triangle's area, and positive if it is anticlockwise from above.
std::int64_t grid_orientation(GridPoint a, GridPoint b, GridPoint c) {
    return std::int64_t{b.y - a.y} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.y - a.y);
}

/// Whether the point lies strictly inside the triangle's circumcircle.
bool is_in_circle(GridPoint point, const GridTriangle& corners) {
    const auto& [a, b, c] = corners;
    const auto lift = [&](GridPoint corner) {
        const GridPoint step = corner - point;
        return std::int64_t{step.x} * step.x + std::int64_t{step.y} * step.y;
    };
    return lift(a) * grid_orientation(point, b, c) + lift(b) * grid_orientation(point, c, a) +
               lift(c) * grid_orientation(point, a, b) >
           0;
}

std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// A sample, and its vertical distance from the mesh.
struct SampleError {
    double error = 0;
    GridPoint sample = {0, 0};
};

/// Narrows `first` and `last` to the columns of `row` that lie in the triangle or on its edges.
void clip_row(const GridTriangle& corners, int row, std::int64_t& first, std::int64_t& last) {
    for (int i = 0; i < 3; ++i) {
        const GridPoint from = corners[i];
        const GridPoint to = corners[(i + 1) % 3];
        // Inside the triangle, each edge's orientation is not negative. It is linear in the column, so solve
        // for 0.
        const std::int64_t at_column_0 = grid_orientation(from, to, {0, row});
        if (to.y > from.y) first = std::max(first, -floor_quotient(at_column_0, to.y - from.y));
        if (to.y < from.y) last = std::min(last, floor_quotient(at_column_0, from.y - to.y));
    }
}

/// The triangle's sample with the largest weighted error. Skips the grid's border, whose vertices are chosen
/// beforehand.
SampleError worst_within(HeightView heights, WeightView weights, const GridTriangle& corners,
                         const Context& context) {
    const auto& [a, b, c] = corners;
    const double base = heights(a.x, a.y);
    // The triangle's plane: its rise for each column and for each row.
    const glm::dvec2 slope = (glm::dvec2(a.y - c.y, c.x - a.x) * (heights(b.x, b.y) - base) +
                              glm::dvec2(b.y - a.y, a.x - b.x) * (heights(c.x, c.y) - base)) /
                             static_cast<double>(grid_orientation(a, b, c));
    const GridPoint low = glm::max(glm::min(glm::min(a, b), c), 1);
    const GridPoint high =
        glm::min(glm::max(glm::max(a, b), c), GridPoint(heights.width, heights.height) - 2);
    const bool is_large = high.y - low.y > max_rows_unchecked;
    SampleError worst;
    for (int row = low.y; row <= high.y; ++row) {
        if (is_large) throw_if_stopped(context);
        std::int64_t first = low.x;
        std::int64_t last = high.x;
        clip_row(corners, row, first, last);
        const double row_height = base + slope.y * (row - a.y);
        for (auto column = static_cast<int>(std::min(first, last + 1)); column <= last; ++column) {
            double error = std::abs(row_height + slope.x * (column - a.x) - heights(column, row));
            if (weights.width > 0) error *= weights(column, row);
            // Rounding can make the plane miss its own corner.
            if (error > worst.error && std::ranges::count(corners, GridPoint(column, row)) == 0)
                worst = {error, {column, row}};
        }
    }
    return worst;
}

/// The sample with the largest error from the straight line between two samples of one row or column.
SampleError worst_between(HeightView heights, GridPoint first, GridPoint last) {
    const int steps = last.x - first.x + last.y - first.y;
    const double base = heights(first.x, first.y);
    const double slope = (heights(last.x, last.y) - base) / steps;
    SampleError worst;
    for (int i = 1; i < steps; ++i) {
        const GridPoint sample = first + (last - first) / steps * i;
        const double error = std::abs(base + slope * i - heights(sample.x, sample.y));
        if (error > worst.error) worst = {error, sample};
    }
    return worst;
}

/// The vertices of one side of the grid, from its north or west end to the other, by Douglas-Peucker.
std::vector<GridPoint> simplified_side(HeightView heights, GridPoint first, GridPoint last,
                                       double max_error) {
    std::vector<GridPoint> side = {first};
    // `ahead` is a stack of the vertices not yet reached, with the nearest on top.
    for (std::vector<GridPoint> ahead = {last}; !ahead.empty();) {
        const SampleError worst = worst_between(heights, side.back(), ahead.back());
        if (worst.error > max_error) {
            ahead.push_back(worst.sample);
        } else {
            side.push_back(ahead.back());
            ahead.pop_back();
        }
    }
    return side;
}

/// The starting vertices: the simplified border, anticlockwise from above, and then the middle sample.
std::vector<GridPoint> first_vertices(HeightView heights, double max_error) {
    const GridPoint last_node = {heights.width - 1, heights.height - 1};
    const std::vector<GridPoint> west = simplified_side(heights, {0, 0}, {0, last_node.y}, max_error);
    const std::vector<GridPoint> south = simplified_side(heights, {0, last_node.y}, last_node, max_error);
    const std::vector<GridPoint> east = simplified_side(heights, {last_node.x, 0}, last_node, max_error);
    const std::vector<GridPoint> north = simplified_side(heights, {0, 0}, {last_node.x, 0}, max_error);
    std::vector<GridPoint> points(west.begin(), west.end() - 1);
    points.insert(points.end(), south.begin(), south.end() - 1);
    points.insert(points.end(), east.rbegin(), east.rend() - 1);
    points.insert(points.end(), north.rbegin(), north.rend() - 1);
    points.push_back(last_node / 2);
    return points;
}

/// A triangle fan from the last vertex to the closed loop of all the others.
HalfEdges fan_around_last(std::size_t vertices) {
    const auto middle = static_cast<std::uint32_t>(vertices - 1);
    std::vector<Triangle> fan(middle);
    for (std::uint32_t i = 0; i < middle; ++i) fan[i] = {i, (i + 1) % middle, middle};
    return {fan, vertices};
}

class GreedyTriangulation {
public:
    GreedyTriangulation(HeightView heights, WeightView weights, double max_error, const Context& context)
        : context_(context),
          heights_(heights),
          weights_(weights),
          max_error_(max_error),
          points_(first_vertices(heights, max_error)),
          edges_(fan_around_last(points_.size())) {
        for (HalfEdge edge = 0; edge < edges_.size(); edge += 3) mark_changed(edge);
        restore_delaunay();
    }

    [[nodiscard]] const std::vector<GridPoint>& points() const { return points_; }
    [[nodiscard]] std::vector<Triangle> triangles() const { return edges_.triangles(); }

    /// An estimate: halving the error takes about twice the vertices.
    [[nodiscard]] double fraction_done() const {
        return queue_.empty() ? 1 : max_error_ / queue_.top().worst.error;
    }

    /// Adds a vertex. Returns false if the mesh is already within the maximum error.
    bool refine() {
        while (!queue_.empty() && queue_.top().version != versions_[queue_.top().triangle]) queue_.pop();
        if (queue_.empty()) return false;
        insert(3 * queue_.top().triangle, queue_.top().worst.sample);
        restore_delaunay();
        return true;
    }

private:
    struct Candidate {
        SampleError worst;
        std::uint32_t triangle = 0;
        std::uint32_t version = 0;

        /// A total order, so that every heap implementation pops the same sequence.
        bool operator<(const Candidate& other) const {
            return std::tie(worst.error, triangle, version) <
                   std::tie(other.worst.error, other.triangle, other.version);
        }
    };

    [[nodiscard]] GridTriangle corners_from(HalfEdge edge) const {
        return {points_[edges_.from(edge)], points_[edges_.to(edge)], points_[edges_.apex(edge)]};
    }

    /// Inserts a point into the triangle whose first half-edge is `first`. A point on an edge splits that
    /// edge.
    void insert(HalfEdge first, GridPoint point) {
        const auto vertex = static_cast<std::uint32_t>(points_.size());
        points_.push_back(point);
        HalfEdge edge = first;
        while (edge < first + 3 &&
               grid_orientation(points_[edges_.from(edge)], points_[edges_.to(edge)], point) != 0)
            ++edge;
        if (edge < first + 3) {
            mark_changed(edges_.twin(edge));
            edges_.split(edge, vertex);
        } else {
            edges_.split_triangle(first, vertex);
        }
        // Either split appends two triangles, which are the last six half-edges.
        for (const HalfEdge changed : {first, edges_.size() - 6, edges_.size() - 3}) mark_changed(changed);
    }

    /// Notes that the edge's triangle is new or has changed.
    void mark_changed(HalfEdge edge) {
        changed_.push_back(edge / 3);
        unchecked_edges_.insert(unchecked_edges_.end(),
                                {edge, HalfEdges::next(edge), HalfEdges::previous(edge)});
    }

    /// Flips edges until the triangles are Delaunay again, and queues each changed triangle by its error.
    void restore_delaunay() {
        while (!unchecked_edges_.empty()) {
            const HalfEdge edge = unchecked_edges_.back();
            const HalfEdge other = edges_.twin(edge);
            unchecked_edges_.pop_back();
            if (other == HalfEdges::none || !is_in_circle(points_[edges_.apex(other)], corners_from(edge)))
                continue;
            edges_.flip(edge);
            mark_changed(edge);
            mark_changed(other);
        }
        versions_.resize(edges_.size() / 3);
        std::ranges::sort(changed_);
        changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        for (const std::uint32_t triangle : changed_) {
            const Candidate candidate = {
                worst_within(heights_, weights_, corners_from(3 * triangle), context_), triangle,
                ++versions_[triangle]};
            if (candidate.worst.error > max_error_) queue_.push(candidate);
        }
        changed_.clear();
    }

    const Context& context_;
    HeightView heights_;
    WeightView weights_;
    double max_error_;
    std::vector<GridPoint> points_;
    HalfEdges edges_;
    /// How often each triangle has changed. A candidate with an older version is stale.
    std::vector<std::uint32_t> versions_;
    std::priority_queue<Candidate> queue_;
    std::vector<std::uint32_t> changed_;     ///< Triangles whose error must be measured again.
    std::vector<HalfEdge> unchecked_edges_;  ///< Edges that may not be Delaunay.
};

/// Returns only the points and triangles, so that the working memory is freed before the mesh is built.
std::pair<std::vector<GridPoint>, std::vector<Triangle>> triangulate_heights(
    HeightView heights, WeightView weights, double max_error, double held_bytes, const Context& context) {
    report_progress(context, simplifying_stage, 0);
    GreedyTriangulation triangulation(heights, weights, max_error, context);
    double done = 0;
    while (triangulation.refine()) {
        const std::size_t vertices = triangulation.points().size();
        if (vertices % vertices_per_check != 0) continue;
        done = std::max(done, triangulation.fraction_done());
        report_progress(context, simplifying_stage, done);
        require_adaptive_memory(static_cast<double>(vertices), held_bytes, context);
    }
    return {triangulation.points(), triangulation.triangles()};
}

/// Uses the faces' normals. The grid's own normal is that of one sample, and would mis-shade the wide
/// triangles around it.
void add_area_weighted_normals(Mesh& mesh, const Context& context) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        throw_if_stopped(context);
        const glm::dvec3 normal = area_normal(mesh, triangle);
        for (const std::uint32_t vertex : triangle) sums[vertex] += normal;
    }
    mesh.normals.reserve(sums.size());
    for (const glm::dvec3& sum : sums) mesh.normals.emplace_back(math::normalize(sum));
}

}  // namespace

void require_adaptive_memory(double vertices, double held_bytes, const Context& context) {
    require_memory(context, held_bytes + adaptive_vertex_bytes * vertices,
                   "A mesh with so small a --max-error");
}

double adaptive_vertices(GridView<const float> heights, double max_error) {
    const auto is_on_border = [&](const GridPoint& point) {
        return point.x % (heights.width - 1) == 0 || point.y % (heights.height - 1) == 0;
    };
    const std::vector<GridPoint> points = triangulate_heights(heights, {}, max_error, 0, {}).first;
    // Neighbouring pieces share the border, so it counts half. The four corners and the middle vertex are
    // there whatever the heights, so they do not count.
    const auto border = static_cast<double>(std::ranges::count_if(points, is_on_border));
    return static_cast<double>(points.size()) - border - 1 + (border - 4) / 2;
}

Mesh adaptive_mesh(GridView<const float> heights, double spacing, double max_error, const Context& context,
                   WeightView weights, double held_bytes) {
    if (std::max(heights.width, heights.height) > max_samples_per_side)
        fail(ErrorKind::bad_value, "--max-error takes up to {} samples a side. Make the window in parts.",
             max_samples_per_side);
    auto [points, triangles] = triangulate_heights(heights, weights, max_error, held_bytes, context);
    Mesh mesh = {.triangles = std::move(triangles)};
    mesh.positions.reserve(points.size());
    mesh.uvs.reserve(points.size());
    for (const GridPoint& point : points) {
        mesh.positions.emplace_back(point.x * spacing, heights(point.x, point.y), point.y * spacing);
        mesh.uvs.emplace_back(point.x / (heights.width - 1.0), point.y / (heights.height - 1.0));
    }
    add_area_weighted_normals(mesh, context);
    return mesh;
}

}  // namespace tafoni
