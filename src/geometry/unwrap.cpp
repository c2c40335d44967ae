// A chart grows outwards from a seed triangle, over the triangles that face roughly the same way, and is
// projected along the seed's normal.
#include "geometry/unwrap.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/half_edges.h"
#include "geometry/horizon_packing.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

namespace tafoni {
namespace {

/// The least cosine between a triangle's normal and its chart's, which bounds the stretch of a texel.
constexpr double min_chart_cosine = 0.5;
/// How far a chart reaches from its seed, as a fraction of the square root of the visible area.
constexpr double max_chart_reach = 0.17;
/// Bounds the cost of the overlap test, which is quadratic.
constexpr std::size_t max_chart_triangles = 1024;
constexpr double hidden_chart_scale = 0.04;
/// How many rotations of a chart, over half a turn, are tried for the lowest outline.
constexpr int chart_rotations = 16;

/// Whether a side of `one` has all of `other` outside it. Both must have positive area.
bool has_separating_side(const FlatTriangle& one, const FlatTriangle& other) {
    for (int i = 0; i < 3; ++i) {
        const glm::dvec2 side = one[(i + 1) % 3] - one[i];
        if (std::ranges::all_of(other,
                                [&](const glm::dvec2& point) { return cross(side, point - one[i]) <= 0; }))
            return true;
    }
    return false;
}

/// Rotates the chart to lie as low as it can, and mirrors it, since V runs down a map.
void lay_flat(FlatChart& chart, double scale) {
    glm::dvec2 best_down = {0, -1};
    double least_height = 1e300;
    for (int i = 0; i < chart_rotations; ++i) {
        const double angle = math::pi * i / chart_rotations;
        const glm::dvec2 down = {math::sin(angle), -math::cos(angle)};
        double low = 1e300;
        double high = -1e300;
        for (const FlatTriangle& triangle : chart) {
            for (const glm::dvec2& point : triangle)
                low = std::min(low, math::dot(point, down)), high = std::max(high, math::dot(point, down));
        }
        if (high - low < least_height) least_height = high - low, best_down = down;
    }
    for (FlatTriangle& triangle : chart) {
        for (glm::dvec2& point : triangle)
            point = glm::dvec2(cross(best_down, point), math::dot(point, best_down)) * scale;
    }
}

class ChartGrower {
public:
    ChartGrower(const Mesh& mesh, const std::vector<bool>& is_hidden)
        : mesh_(mesh),
          is_hidden_(is_hidden),
          edges_(mesh.triangles, mesh.positions.size()),
          is_taken_(mesh.triangles.size()) {
        double visible_area = 0;
        for (const Triangle& triangle : mesh.triangles) {
            const glm::dvec3 normal = area_normal(mesh, triangle);
            const double area = math::length(normal) / 2;
            if (!is_hidden[areas_.size()]) visible_area += area;
            areas_.push_back(area);
            normals_.push_back(area > 0 ? math::normalize(normal) : glm::dvec3(0, 1, 0));
        }
        reach_ = max_chart_reach * std::sqrt(visible_area);
    }

    /// Every triangle, largest first. Large triangles tell best which way the surface faces.
    [[nodiscard]] std::vector<std::uint32_t> seeds() const {
        std::vector<std::uint32_t> order(areas_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return areas_[i]; });
        return order;
    }

    [[nodiscard]] bool is_taken(std::uint32_t triangle) const { return is_taken_[triangle]; }

    /// Grows a chart breadth first. Returns its triangles' indices, and appends their projections to `chart`.
    std::vector<std::uint32_t> grow(std::uint32_t seed, FlatChart& chart) {
        const glm::dvec3& normal = normals_[seed];
        const glm::dvec3 right = perpendicular_to(normal, glm::dvec3(1, 0, 0));
        const glm::dmat2x3 axes = {right, math::cross(normal, right)};
        const glm::dvec3 origin = mesh_.positions[mesh_.triangles[seed][0]];
        std::vector<std::uint32_t> members;
        const auto try_add = [&](std::uint32_t triangle) {
            FlatTriangle flat;
            for (int i = 0; i < 3; ++i)
                flat[i] = (glm::dvec3(mesh_.positions[mesh_.triangles[triangle][i]]) - origin) * axes;
            if (triangle != seed && !fits(flat, chart, is_hidden_[seed])) return;
            is_taken_[triangle] = true;
            members.push_back(triangle);
            chart.push_back(flat);
        };
        try_add(seed);
        for (std::size_t i = 0; i < members.size() && members.size() < max_chart_triangles; ++i) {
            for (std::uint32_t side = 0; side < 3; ++side) {
                const std::uint32_t other = edges_.twin(3 * members[i] + side) / 3;
                if (!is_taken_[other] && is_hidden_[other] == is_hidden_[seed] &&
                    math::dot(normals_[other], normal) > min_chart_cosine)
                    try_add(other);
            }
        }
        return members;
    }

private:
    [[nodiscard]] bool fits(const FlatTriangle& flat, const FlatChart& chart, bool is_hidden) const {
        const glm::dvec2 centre = (flat[0] + flat[1] + flat[2]) / 3.0;
        if (!is_hidden && math::length(centre) > reach_) return false;
        return std::ranges::all_of(chart, [&](const FlatTriangle& other) {
            return has_separating_side(flat, other) || has_separating_side(other, flat);
        });
    }

    const Mesh& mesh_;
    const std::vector<bool>& is_hidden_;
    HalfEdges edges_;
    std::vector<bool> is_taken_;
    std::vector<double> areas_;
    std::vector<glm::dvec3> normals_;
    double reach_;
};

}  // namespace

Mesh unwrapped(const Mesh& mesh, const std::vector<bool>& is_hidden, int pixels, double crease_degrees,
               const Context& context) {
    assert(is_hidden.size() == mesh.triangles.size());
    ChartGrower grower(mesh, is_hidden);
    std::vector<FlatChart> charts;
    std::vector<std::vector<std::uint32_t>> members;
    for (const std::uint32_t seed : grower.seeds()) {
        if (grower.is_taken(seed)) continue;
        throw_if_stopped(context);
        members.push_back(grower.grow(seed, charts.emplace_back()));
        lay_flat(charts.back(), is_hidden[seed] ? hidden_chart_scale : 1);
    }
    pack_by_horizon(charts, pixels, context);

    // Each chart gets its own copies of its vertices. `originals` lets the copies be shaded as one.
    Mesh cut = {.triangles = mesh.triangles};
    std::vector<std::uint32_t> originals;
    for (std::size_t chart = 0; chart < charts.size(); ++chart) {
        std::map<std::uint32_t, std::uint32_t> copies;
        for (std::size_t corner = 0; corner < 3 * members[chart].size(); ++corner) {
            std::uint32_t& vertex = cut.triangles[members[chart][corner / 3]][corner % 3];
            const auto [copy, is_new] = copies.try_emplace(vertex, originals.size());
            if (is_new) {
                originals.push_back(vertex);
                cut.positions.push_back(mesh.positions[vertex]);
                cut.uvs.emplace_back(charts[chart][corner / 3][corner % 3]);
            }
            vertex = copy->second;
        }
    }
    Mesh shaded = with_crease_normals(cut, originals, crease_degrees);
    add_tangents(shaded);
    return shaded;
}

}  // namespace tafoni
