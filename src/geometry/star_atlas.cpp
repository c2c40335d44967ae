// Each triangle is projected from the origin onto the nearest face of a cube. That keeps lines straight, so
// triangles that do not hide each other from the origin do not overlap. Each chart's U and V are then
// *respaced*: remapped to be proportional to length along the surface, which evens out the texel density.
#include "geometry/star_atlas.h"

#include "core/vector_math.h"
#include "geometry/chart_packing.h"
#include "geometry/outlines.h"
#include "geometry/star_mesh.h"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace tafoni {
namespace {

/// A triangle that projects farther than this from the middle of its cube face, whose edge is at 1, gets a
/// chart of its own.
constexpr float max_projected_extent = 2.5F;
/// Respacing is not linear, so it can flip a thin triangle. These strengths are tried in turn until none
/// flips.
constexpr std::array<double, 4> respacing_strengths = {1, 0.6, 0.3, 0};

/// Maps a chart's projected U or V to arc length along the surface. The map's derivative, the *rate*, is
/// averaged from the triangles at evenly spaced knots, interpolated linearly between them, and integrated.
class ArcLengthMap {
public:
    ArcLengthMap(double low, double high) : low_(low), step_((high - low) / steps) {}

    /// Records a triangle that spans `from` to `to`, and has `rate` of surface length for each unit of the
    /// coordinate.
    void add_triangle(double from, double to, double rate, double weight) {
        const int first = knot_below(from);
        const int last = knot_below(to) + 1;
        weight /= last - first + 1;
        for (int knot = first; knot <= last; ++knot) sums_[knot] += glm::dvec2(rate * weight, weight);
    }

    /// Smooths the rates and integrates them into lengths. At strength 0 the map is linear.
    void integrate(double strength) {
        const glm::dvec2 total = std::accumulate(sums_.begin(), sums_.end(), glm::dvec2(0));
        for (int knot = 0; knot <= steps; ++knot) {
            // A 1-2-1 filter. A little of the overall mean covers the knots that no triangle reaches.
            const glm::dvec2 smoothed = sums_[std::max(knot - 1, 0)] + 2.0 * sums_[knot] +
                                        sums_[std::min(knot + 1, steps)] + 0.01 * total;
            rates_[knot] = math::lerp(total.x / total.y, smoothed.x / smoothed.y, strength) * step_;
            lengths_[knot] = knot == 0 ? 0 : lengths_[knot - 1] + (rates_[knot - 1] + rates_[knot]) / 2;
        }
    }

    [[nodiscard]] double length() const { return lengths_.back(); }

    [[nodiscard]] double length_to(double coordinate) const {
        const int knot = knot_below(coordinate);
        const double knots_past = (coordinate - low_) / step_ - knot;
        const double within_interval = std::clamp(knots_past, 0.0, 1.0);
        // The integral of a rate that is linear between knots, and constant beyond the end ones.
        return lengths_[knot] + rates_[knot] * knots_past +
               (rates_[knot + 1] - rates_[knot]) * within_interval * (knots_past - within_interval / 2);
    }

private:
    static constexpr int steps = 12;

    [[nodiscard]] int knot_below(double coordinate) const {
        return static_cast<int>(std::min(steps - 1.0, std::max(0.0, (coordinate - low_) / step_)));
    }

    double low_;
    double step_;
    /// At each knot, the sum of rate times weight, and the sum of weights.
    std::array<glm::dvec2, steps + 1> sums_{};
    std::array<double, steps + 1> rates_{};
    std::array<double, steps + 1> lengths_{};
};

struct ProjectedChart {
    /// Rotates into the chart's frame, whose Z is the depth.
    glm::mat3 view;
    std::vector<std::uint32_t> triangles;
    /// The range of the chart's vertices in the atlas's mesh.
    std::uint32_t first_vertex = 0;
    std::uint32_t end_vertex = 0;

    [[nodiscard]] glm::dvec2 projection(const glm::vec3& point) const {
        const glm::dvec3 in_view = view * point;
        return glm::dvec2(in_view) * (1 / in_view.z);
    }
};

using ArcLengthMaps = std::array<ArcLengthMap, 2>;

/// The rotation into a chart's frame: U along `right`, V downwards, and depth along `normal`. Seen from
/// outside, triangles then turn anticlockwise, as those of glTF's unmirrored charts do.
glm::mat3 view_along(const glm::vec3& normal, const glm::vec3& right) {
    return glm::transpose(glm::mat3(right, math::cross(right, normal), normal));
}

/// Sorts the triangles into the cube's faces +X, +Y, +Z, -X, -Y and -Z, plus a chart for each triangle that
/// fits none.
std::vector<ProjectedChart> charts_of(const Mesh& mesh) {
    std::vector<ProjectedChart> charts(6);
    for (int face = 0; face < 6; ++face) {
        const glm::mat3 axes(face < 3 ? 1 : -1);
        charts[face].view = view_along(axes[face % 3], axes[(face + 1) % 3]);
    }
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto& [a, b, c] = mesh.triangles[i];
        const glm::mat3 corners(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
        const glm::vec3 middle = corners[0] + corners[1] + corners[2];
        const int axis = longest_axis(middle);
        ProjectedChart& chart = charts[middle[axis] > 0 ? axis : axis + 3];
        const auto fits = [&](int corner) {
            const glm::vec3 in_view = chart.view * corners[corner];
            return std::max(std::abs(in_view.x), std::abs(in_view.y)) < max_projected_extent * in_view.z;
        };
        if (fits(0) && fits(1) && fits(2)) {
            chart.triangles.push_back(i);
        } else {
            const glm::vec3 side = corners[1] - corners[0];
            const glm::vec3 normal = math::normalize(math::cross(side, corners[2] - corners[0]));
            charts.push_back({view_along(normal, math::normalize(side)), {i}});
        }
    }
    std::erase_if(charts, [](const ProjectedChart& chart) { return chart.triangles.empty(); });
    return charts;
}

class StarUnwrapper {
public:
    StarUnwrapper(const Mesh& mesh, const glm::dvec3& stretch)
        : mesh_(mesh),
          stretch_(stretch),
          atlas_{{.triangles = mesh.triangles}},
          copies_(mesh.positions.size(), ~0U) {}

    /// Gives the chart its own vertices, with UVs from 0 to 1. Returns its width and height measured along
    /// the surface, which set its share of the atlas.
    glm::dvec2 add(ProjectedChart& chart) {
        copy_vertices(chart);
        ArcLengthMaps axis_maps = axis_maps_of(chart);
        for (const double strength : respacing_strengths) {
            for (ArcLengthMap& axis_map : axis_maps) axis_map.integrate(strength);
            lengths_.resize(projections_.size());
            for (std::size_t i = 0; i < lengths_.size(); ++i)
                lengths_[i] = respaced(axis_maps, projections_[i]);
            if (strength == 0 || preserves_winding(chart, axis_maps)) break;
        }
        const glm::dvec2 size = {axis_maps[0].length(), axis_maps[1].length()};
        for (const glm::dvec2& lengths : lengths_) atlas_.mesh.uvs.emplace_back(lengths / size);
        return size;
    }

    UvAtlas finish() && { return std::move(atlas_); }

private:
    static glm::dvec2 respaced(const ArcLengthMaps& axis_maps, const glm::dvec2& point) {
        return {axis_maps[0].length_to(point.x), axis_maps[1].length_to(point.y)};
    }

    /// Whether the input vertex has a copy in `chart`, which must be the current one.
    [[nodiscard]] bool is_in(const ProjectedChart& chart, std::uint32_t vertex) const {
        return copies_[vertex] >= chart.first_vertex && copies_[vertex] < atlas_.sources.size();
    }

    void copy_vertices(ProjectedChart& chart) {
        chart.first_vertex = atlas_.sources.size();
        projections_.clear();
        for (const std::uint32_t triangle : chart.triangles) {
            for (std::uint32_t& vertex : atlas_.mesh.triangles[triangle]) {
                if (!is_in(chart, vertex)) {
                    copies_[vertex] = atlas_.sources.size();
                    atlas_.sources.push_back(vertex);
                    projections_.push_back(
                        chart.projection(atlas_.mesh.positions.emplace_back(mesh_.positions[vertex])));
                }
                vertex = copies_[vertex];
            }
        }
        chart.end_vertex = atlas_.sources.size();
    }

    [[nodiscard]] ArcLengthMaps axis_maps_of(const ProjectedChart& chart) const {
        const auto [low, high] = bounds_of({&projections_, 1});
        ArcLengthMaps axis_maps = {ArcLengthMap(low.x, high.x), ArcLengthMap(low.y, high.y)};
        for (const std::uint32_t triangle : chart.triangles) {
            const auto& [a, b, c] = atlas_.mesh.triangles[triangle];
            const auto projected = [&](std::uint32_t vertex) {
                return projections_[vertex - chart.first_vertex];
            };
            const auto side = [&](std::uint32_t from, std::uint32_t to) {
                return glm::dvec3(atlas_.mesh.positions[to] - atlas_.mesh.positions[from]) * stretch_;
            };
            // The Jacobian of the stretched surface with respect to the projected coordinates.
            const glm::dmat2x3 jacobian =
                glm::dmat2x3(side(a, b), side(a, c)) *
                math::inverse(glm::dmat2(projected(b) - projected(a), projected(c) - projected(a)));
            const double area = math::length(math::cross(side(a, b), side(a, c)));
            for (const int axis : {0, 1}) {
                const auto [from, to] =
                    std::minmax({projected(a)[axis], projected(b)[axis], projected(c)[axis]});
                axis_maps[axis].add_triangle(from, to, math::length(jacobian[axis]), area);
            }
        }
        return axis_maps;
    }

    /// Whether no triangle flips. The triangles round the chart are tested too, since they keep its ragged
    /// border from folding onto itself.
    [[nodiscard]] bool preserves_winding(const ProjectedChart& chart, const ArcLengthMaps& axis_maps) const {
        const auto uv_of = [&](std::uint32_t vertex) {
            return is_in(chart, vertex) ? lengths_[copies_[vertex] - chart.first_vertex]
                                        : respaced(axis_maps, chart.projection(mesh_.positions[vertex]));
        };
        return std::ranges::all_of(mesh_.triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            if (!is_in(chart, a) && !is_in(chart, b) && !is_in(chart, c)) return true;
            const glm::dvec2 corner = uv_of(a);
            const glm::dvec2 first = uv_of(b) - corner;
            // The signed area must be positive, with a margin that also rejects slivers.
            return cross(uv_of(c) - corner, first) > 1e-4 * math::dot(first, first);
        });
    }

    const Mesh& mesh_;
    glm::dvec3 stretch_;
    UvAtlas atlas_;
    /// For each of the mesh's vertices, its latest copy in the atlas.
    std::vector<std::uint32_t> copies_;
    /// The projected vertices of the current chart.
    Loop projections_;
    /// The same, respaced.
    Loop lengths_;
};

}  // namespace

UvAtlas unwrap_star(const Mesh& mesh, const UnwrapOptions& options) {
    std::vector<ProjectedChart> charts = charts_of(mesh);
    StarUnwrapper unwrapper(mesh, options.stretch);
    std::vector<glm::dvec2> sizes;
    sizes.reserve(charts.size() + 1);
    for (ProjectedChart& chart : charts) sizes.push_back(unwrapper.add(chart));
    sizes.push_back(options.spare);
    const std::vector<PackedChart> packed = pack_charts(sizes, options.padding);

    UvAtlas atlas = std::move(unwrapper).finish();
    atlas.spare = packed.back().place;
    for (std::size_t i = 0; i < charts.size(); ++i) {
        const auto& [place, is_rotated] = packed[i];
        for (std::uint32_t vertex = charts[i].first_vertex; vertex < charts[i].end_vertex; ++vertex) {
            glm::vec2& uv = atlas.mesh.uvs[vertex];
            uv = place.low +
                 (place.high - place.low) * (is_rotated ? glm::dvec2(1 - uv.y, uv.x) : glm::dvec2(uv));
        }
    }
    return atlas;
}

}  // namespace tafoni
