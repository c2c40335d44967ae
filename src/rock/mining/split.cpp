// Each edge is cut once, for both of its triangles, and the same cap closes both sides. So the sides stay
// watertight and fit each other exactly.
//
// The rim is the cap's boundary: the loops in which the plane meets the solid's surface. Vertices that have
// the same position but different normals or UVs share a weld id, which is the index of one of them.
#include "rock/mining/split.h"

#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"
#include "rock/mining/cap.h"
#include "rock/mining/roughen.h"

#include <cassert>
#include <map>

namespace tafoni::rock {
namespace {

/// Limits on the number of interior points across a cap. Within these limits, points are `min_spacing` apart.
constexpr double max_cap_points_across = 7;
constexpr double min_cap_points_across = 2.5;

using IndexPair = std::pair<std::uint32_t, std::uint32_t>;

/// The offset at the middle of the widest gap between vertices, within the plane's tolerance.
double offset_clear_of_vertices(const VertexPool& pool, const MeshPiece& piece, const FracturePlane& plane) {
    std::vector<double> heights = {plane.offset - plane.offset_tolerance,
                                   plane.offset + plane.offset_tolerance};
    for (const PieceFace& face : piece) {
        for (const std::uint32_t corner : face.corners) {
            const double height = math::dot(pool.position(corner), plane.normal);
            if (std::abs(height - plane.offset) < plane.offset_tolerance) heights.push_back(height);
        }
    }
    std::ranges::sort(heights);
    std::size_t widest = 1;
    for (std::size_t i = 2; i < heights.size(); ++i) {
        if (heights[i] - heights[i - 1] > heights[widest] - heights[widest - 1]) widest = i;
    }
    return (heights[widest - 1] + heights[widest]) / 2;
}

class PlaneSplitter {
public:
    PlaneSplitter(VertexPool& pool, const MeshPiece& piece, const FracturePlane& plane, RandomStream& rng)
        : pool_(pool), plane_(plane), rng_(rng), offset_(offset_clear_of_vertices(pool, piece, plane)) {
        // The cap's X axis is horizontal, so that any rock layers in the texture lie horizontal on the cut.
        const glm::dvec3 right = math::cross(perpendicular_to(plane.normal, {0, 1, 0}), plane.normal);
        frame_ = {right, math::cross(plane.normal, right), plane.normal};
        for (const PieceFace& face : piece) {
            pool.throw_if_stopped();
            split_triangle(face);
        }
    }

    /// Caps the cut, and returns the solids on both sides. Empty if the cut fails.
    std::vector<MeshPiece> solids() && {
        const std::vector<Loop> rim = trace_rim();
        if (rim.empty() || !(area_of(rim) > 0) || (made_sliver_ && plane_.is_strict)) return {};
        const double width = std::sqrt(area_of(rim));
        const double spacing =
            std::clamp(plane_.min_spacing, width / max_cap_points_across, width / min_cap_points_across);
        FractureCap cap = triangulate_cap(rim, plane_.unevenness > 0 ? spacing : 0, pool_.float_tolerance());
        pool_.throw_if_stopped();
        if (!cap.is_valid && plane_.is_strict) return {};
        if (cap.is_valid && cap.points.size() > cap.rim_size)
            roughen(cap, plane_.unevenness, walls_within(2 * max_displacement(cap, plane_.unevenness)),
                    Random(rng_.bits()));
        pool_.throw_if_stopped();
        close_sides(cap, bounds_of(rim));

        // One loop leaves one solid on each side. More loops may leave several.
        if (rim.size() == 1) return {std::move(sides_[0]), std::move(sides_[1])};
        std::vector<MeshPiece> solids = pool_.solids_of(sides_[0]);
        std::ranges::move(pool_.solids_of(sides_[1]), std::back_inserter(solids));
        return solids;
    }

private:
    /// Signed distance above the plane.
    [[nodiscard]] double height(std::uint32_t vertex) const {
        return math::dot(pool_.position(vertex), plane_.normal) - offset_;
    }

    /// Converts a vertex to the cap's frame, where the plane is Z = 0. A rim vertex is snapped onto the
    /// plane, which it misses only by rounding.
    [[nodiscard]] glm::dvec3 in_cap_frame(std::uint32_t vertex) const {
        const glm::dvec3 point = pool_.position(vertex) * frame_;
        return {point.x, point.y, vertex >= first_cut_vertex_ ? 0 : point.z - offset_};
    }

    /// The vertex at which the plane cuts an edge, made on first use.
    std::uint32_t cut_edge(std::uint32_t from, std::uint32_t to) {
        // Order the ends from below to above, so that both of the edge's triangles get the same vertex.
        if (height(from) > 0) std::swap(from, to);
        const auto [entry, is_new] = cut_vertices_.try_emplace({from, to});
        if (!is_new) return entry->second;
        // An edge on a UV or normal seam is cut once for each side. Both new vertices get one weld id: the
        // index of the first.
        const IndexPair weld_ids = {pool_.weld_id_of(from), pool_.weld_id_of(to)};
        const std::uint32_t weld_id =
            cut_weld_ids_.try_emplace(weld_ids, pool_.vertices().positions.size()).first->second;
        return entry->second = pool_.add(
                   pool_.interpolate(from, to, height(from) / (height(from) - height(to))), weld_id);
    }

    /// Adds a triangle to its side of the plane. One that crosses the plane becomes three, and gives a rim
    /// edge.
    void split_triangle(const PieceFace& face) {
        const std::array above = {height(face.corners[0]) > 0, height(face.corners[1]) > 0,
                                  height(face.corners[2]) > 0};
        if (above[0] == above[1] && above[1] == above[2]) return sides_[above[0]].push_back(face);
        // Corner `a` is alone on its side.
        const int lone = above[1] == above[2] ? 0 : above[0] == above[2] ? 1 : 2;
        const auto [a, b, c] =
            Triangle{face.corners[lone], face.corners[(lone + 1) % 3], face.corners[(lone + 2) % 3]};
        const std::uint32_t ab = cut_edge(a, b);
        const std::uint32_t ca = cut_edge(c, a);
        sides_[above[lone]].push_back({{a, ab, ca}, face.is_fresh});
        // The quad on the other side is split along its shorter diagonal.
        const bool from_b = math::distance(pool_.position(b), pool_.position(ca)) <
                            math::distance(pool_.position(c), pool_.position(ab));
        sides_[!above[lone]].push_back({{ab, b, from_b ? ca : c}, face.is_fresh});
        sides_[!above[lone]].push_back({{from_b ? b : ab, c, ca}, face.is_fresh});
        const auto degenerate = [&](const Triangle& t) {
            return is_degenerate({pool_.position(t[0]), pool_.position(t[1]), pool_.position(t[2])}, 0);
        };
        const MeshPiece& quad_side = sides_[!above[lone]];
        made_sliver_ |= (degenerate({a, ab, ca}) || degenerate(quad_side.back().corners) ||
                         degenerate(quad_side[quad_side.size() - 2].corners)) &&
                        !degenerate(face.corners);
        // The rim edge is directed so that it runs anticlockwise round the cap of the lower side.
        const IndexPair edge = above[lone] ? IndexPair{ab, ca} : IndexPair{ca, ab};
        rim_edges_.emplace(pool_.weld_id_of(edge.first), pool_.weld_id_of(edge.second));
    }

    /// Chains the rim edges into loops. Empty if a loop is degenerate, or has corners too close to tell
    /// apart.
    std::vector<Loop> trace_rim() {
        std::vector<Loop> loops;
        while (!rim_edges_.empty()) {
            Loop& loop = loops.emplace_back();
            for (auto edge = rim_edges_.begin(); edge != rim_edges_.end();) {
                const auto [from, to] = *edge;
                if (math::distance(in_cap_frame(from), in_cap_frame(to)) < 2 * pool_.float_tolerance())
                    return {};
                loop.emplace_back(in_cap_frame(from));
                cap_weld_ids_.push_back(from);
                rim_edges_.erase(edge);
                edge = rim_edges_.lower_bound(to);
                if (edge != rim_edges_.end() && edge->first != to) break;
            }
            if (loop.size() < 3) return {};
        }
        return loops;
    }

    /// The faces of either side that have a corner near the plane, in the cap's frame.
    [[nodiscard]] std::vector<Face> walls_within(double max_distance) const {
        std::vector<Face> walls;
        for (const MeshPiece& side : sides_) {
            for (const auto& [corners, is_fresh] : side) {
                const auto is_near = [&](std::uint32_t corner) {
                    return std::abs(height(corner)) < max_distance;
                };
                if (std::ranges::any_of(corners, is_near))
                    walls.push_back(
                        {in_cap_frame(corners[0]), in_cap_frame(corners[1]), in_cap_frame(corners[2])});
            }
        }
        return walls;
    }

    /// Area-weighted vertex normals, in the mesh's frame.
    [[nodiscard]] std::vector<glm::dvec3> normals_of(const FractureCap& cap) const {
        // The tiny initial Z keeps every sum from being zero.
        std::vector<glm::dvec3> normals(cap.points.size(), {0, 0, 1e-9 * cap.area});
        for (const auto& [a, b, c] : cap.triangles) {
            const glm::dvec3 normal =
                math::cross(cap.points[b] - cap.points[a], cap.points[c] - cap.points[a]);
            for (const std::uint32_t corner : {a, b, c}) normals[corner] += normal;
        }
        for (glm::dvec3& normal : normals) normal = frame_ * math::normalize(normal);
        return normals;
    }

    /// Adds the cap to both sides, facing opposite ways, with planar UVs at a random spot in `plane_.uvs`.
    /// `bounds` is the rim's bounding rectangle in the cap's frame.
    void close_sides(const FractureCap& cap, const Rectangle& bounds) {
        assert(cap_weld_ids_.size() == cap.rim_size);
        const std::vector<glm::dvec3> normals = normals_of(cap);
        const glm::dvec2 uv_area_size = plane_.uvs.high - plane_.uvs.low;
        const glm::dvec2 size = bounds.high - bounds.low;
        const double scale =
            std::min({plane_.uvs_per_metre, uv_area_size.x / size.x, uv_area_size.y / size.y});
        const glm::dvec2 uv_centre =
            plane_.uvs.low + size * scale / 2.0 +
            (uv_area_size - size * scale) * glm::dvec2{rng_.uniform(), rng_.uniform()};
        // The lower side's cap faces along the normal (1), and the upper side's against it (-1).
        for (const double facing : {1, -1}) {
            const std::uint32_t first = pool_.vertices().positions.size();
            for (std::uint32_t i = 0; i < cap.points.size(); ++i) {
                // A rim point has a weld id already. An interior point gets one in the first pass, and the
                // second pass reuses it.
                if (i == cap_weld_ids_.size()) cap_weld_ids_.push_back(first + i);
                const glm::dvec3& point = cap.points[i];
                const glm::vec3 position =
                    i < cap.rim_size
                        ? pool_.vertices().positions[cap_weld_ids_[i]]
                        : glm::vec3(pool_.origin() + frame_ * (point + glm::dvec3(0, 0, offset_)));
                const glm::dvec2 uv = uv_centre + (glm::dvec2(point) - (bounds.low + bounds.high) / 2.0) *
                                                      glm::dvec2(facing, -1) * scale;
                pool_.add({position,
                           normals[i] * facing,
                           uv,
                           {perpendicular_to(normals[i], frame_[0]) * facing, 1}},
                          cap_weld_ids_[i]);
            }
            for (const auto& [a, b, c] : cap.triangles)
                sides_[facing < 0].push_back(
                    {{first + a, first + (facing > 0 ? b : c), first + (facing > 0 ? c : b)}, true});
        }
    }

    VertexPool& pool_;
    const FracturePlane& plane_;
    RandomStream& rng_;
    double offset_;     ///< The plane's offset, after moving clear of vertices.
    glm::dmat3 frame_;  ///< The cap's axes, as columns. Z is the plane's normal.
    /// This cut made the pool's vertices from this index on.
    std::size_t first_cut_vertex_ = pool_.vertices().positions.size();
    /// The triangles below the plane, and those above it.
    std::array<MeshPiece, 2> sides_;
    /// For each cut edge: its new vertex, keyed by the edge's vertices, and its new weld id, keyed by their
    /// weld ids.
    std::map<IndexPair, std::uint32_t> cut_vertices_;
    std::map<IndexPair, std::uint32_t> cut_weld_ids_;
    /// Directed edges, from one weld id on the rim to the next.
    std::multimap<std::uint32_t, std::uint32_t> rim_edges_;
    /// The weld id of each point of the cap.
    std::vector<std::uint32_t> cap_weld_ids_;
    bool made_sliver_ = false;  ///< Whether the cut made a degenerate triangle from a sound one.
};

}  // namespace

std::vector<MeshPiece> split_piece(VertexPool& pool, const MeshPiece& piece, const FracturePlane& plane,
                                   RandomStream& rng) {
    return PlaneSplitter(pool, piece, plane, rng).solids();
}

}  // namespace tafoni::rock
