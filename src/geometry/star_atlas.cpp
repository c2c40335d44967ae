// Each triangle is projected from the origin onto the nearest face of a cube. That keeps lines straight, so
// triangles that do not hide each other from the origin do not overlap. Each chart's columns and rows are
// then respaced by the length of surface that they cross.
#include "geometry/star_atlas.h"

#include "geometry/chart_packing.h"
#include "geometry/outlines.h"
#include "geometry/star_mesh.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace tafoni {
namespace {

/// A triangle that reaches further than this from the middle of its cube face, whose edge is at 1, gets a
/// chart of its own.
constexpr float widest_reach = 2.5F;
/// Respacing bends lines, so each of these strengths is tried until no triangle turns over.
constexpr std::array<double, 4> strengths = {1, 0.6, 0.3, 0};

/// The length of surface along one axis of a chart, as a smooth function of the projection's coordinate.
class Ruler {
public:
    Ruler(double low, double high) : low_(low), step_((high - low) / steps) {}

    /// A triangle from `from` to `to` has `rate` of length to a unit of the coordinate.
    void note(double from, double to, double rate, double weight) {
        const int first = mark_below(from);
        const int last = mark_below(to) + 1;
        weight /= last - first + 1;
        for (int mark = first; mark <= last; ++mark) sums_[mark] += glm::dvec2(rate * weight, weight);
    }

    /// At strength 0 the marks are even.
    void settle(double strength) {
        const glm::dvec2 all = std::accumulate(sums_.begin(), sums_.end(), glm::dvec2(0));
        for (int mark = 0; mark <= steps; ++mark) {
            const glm::dvec2 near = sums_[std::max(mark - 1, 0)] + 2.0 * sums_[mark] +
                                    sums_[std::min(mark + 1, steps)] + 0.01 * all;
            rates_[mark] = glm::mix(all.x / all.y, near.x / near.y, strength) * step_;
            lengths_[mark] = mark == 0 ? 0 : lengths_[mark - 1] + (rates_[mark - 1] + rates_[mark]) / 2;
        }
    }

    [[nodiscard]] double length() const { return lengths_.back(); }

    [[nodiscard]] double length_to(double coordinate) const {
        const int mark = mark_below(coordinate);
        const double past = (coordinate - low_) / step_ - mark;
        const double within = std::clamp(past, 0.0, 1.0);
        return lengths_[mark] + rates_[mark] * past +
               (rates_[mark + 1] - rates_[mark]) * within * (past - within / 2);
    }

private:
    static constexpr int steps = 12;

    [[nodiscard]] int mark_below(double coordinate) const {
        return static_cast<int>(std::min(steps - 1.0, std::max(0.0, (coordinate - low_) / step_)));
    }

    double low_;
    double step_;
    /// Of rate times weight, and of weight.
    std::array<glm::dvec2, steps + 1> sums_{};
    std::array<double, steps + 1> rates_{};
    std::array<double, steps + 1> lengths_{};
};

struct Chart {
    /// To coordinates whose Z is the depth.
    glm::mat3 view;
    std::vector<std::uint32_t> triangles;
    /// In the atlas.
    std::uint32_t first_vertex = 0;
    std::uint32_t end_vertex = 0;

    [[nodiscard]] glm::dvec2 projection(const glm::vec3& point) const {
        const glm::dvec3 seen = view * point;
        return glm::dvec2(seen) * (1 / seen.z);
    }
};

using Rulers = std::array<Ruler, 2>;

/// Seen from outside with v downwards, triangles turn anticlockwise, as glTF's unmirrored charts do.
glm::mat3 view_along(const glm::vec3& normal, const glm::vec3& right) {
    return glm::transpose(glm::mat3(right, glm::cross(right, normal), normal));
}

std::vector<Chart> charts_of(const Mesh& mesh) {
    std::vector<Chart> charts(6);
    for (int face = 0; face < 6; ++face) {
        const glm::mat3 axes(face < 3 ? 1 : -1);
        charts[face].view = view_along(axes[face % 3], axes[(face + 1) % 3]);
    }
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto& [a, b, c] = mesh.triangles[i];
        const glm::mat3 corners(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
        const glm::vec3 middle = corners[0] + corners[1] + corners[2];
        const int axis = longest_axis(middle);
        Chart& chart = charts[middle[axis] > 0 ? axis : axis + 3];
        const auto fits = [&](int corner) {
            const glm::vec3 seen = chart.view * corners[corner];
            return std::max(std::abs(seen.x), std::abs(seen.y)) < widest_reach * seen.z;
        };
        if (fits(0) && fits(1) && fits(2)) {
            chart.triangles.push_back(i);
        } else {
            const glm::vec3 side = corners[1] - corners[0];
            const glm::vec3 normal = glm::normalize(glm::cross(side, corners[2] - corners[0]));
            charts.push_back({view_along(normal, glm::normalize(side)), {i}});
        }
    }
    std::erase_if(charts, [](const Chart& chart) { return chart.triangles.empty(); });
    return charts;
}

class Unwrapper {
public:
    Unwrapper(const Mesh& mesh, const glm::dvec3& stretch)
        : mesh_(mesh),
          stretch_(stretch),
          atlas_{{.triangles = mesh.triangles}},
          copies_(mesh.positions.size(), ~0U) {}

    /// Gives the chart its own vertices, with UVs from 0 to 1. Returns the size that it should have.
    glm::dvec2 add(Chart& chart) {
        copy_vertices(chart);
        Rulers rulers = rulers_of(chart);
        for (const double strength : strengths) {
            for (Ruler& ruler : rulers) ruler.settle(strength);
            if (strength == 0 || keeps_every_turn(chart, rulers)) break;
        }
        const glm::dvec2 size = {rulers[0].length(), rulers[1].length()};
        for (const glm::dvec2& point : projections_)
            atlas_.mesh.uvs.emplace_back(measured(rulers, point) / size);
        return size;
    }

    Atlas finish() && { return std::move(atlas_); }

private:
    static glm::dvec2 measured(const Rulers& rulers, const glm::dvec2& point) {
        return {rulers[0].length_to(point.x), rulers[1].length_to(point.y)};
    }

    [[nodiscard]] bool is_in(const Chart& chart, std::uint32_t vertex) const {
        return copies_[vertex] >= chart.first_vertex && copies_[vertex] < atlas_.sources.size();
    }

    void copy_vertices(Chart& chart) {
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

    [[nodiscard]] Rulers rulers_of(const Chart& chart) const {
        const auto [low, high] = bounds_of({&projections_, 1});
        Rulers rulers = {Ruler(low.x, high.x), Ruler(low.y, high.y)};
        for (const std::uint32_t triangle : chart.triangles) {
            const auto& [a, b, c] = atlas_.mesh.triangles[triangle];
            const auto flat = [&](std::uint32_t vertex) { return projections_[vertex - chart.first_vertex]; };
            const auto side = [&](std::uint32_t from, std::uint32_t to) {
                return glm::dvec3(atlas_.mesh.positions[to] - atlas_.mesh.positions[from]) * stretch_;
            };
            const glm::dmat2x3 rates = glm::dmat2x3(side(a, b), side(a, c)) *
                                       glm::inverse(glm::dmat2(flat(b) - flat(a), flat(c) - flat(a)));
            const double area = glm::length(glm::cross(side(a, b), side(a, c)));
            for (const int axis : {0, 1}) {
                const auto [from, to] = std::minmax({flat(a)[axis], flat(b)[axis], flat(c)[axis]});
                rulers[axis].note(from, to, glm::length(rates[axis]), area);
            }
        }
        return rulers;
    }

    /// The triangles round the chart are asked too, since they keep its ragged border from folding onto
    /// itself.
    [[nodiscard]] bool keeps_every_turn(const Chart& chart, const Rulers& rulers) const {
        const auto at = [&](std::uint32_t vertex) {
            return measured(rulers, chart.projection(mesh_.positions[vertex]));
        };
        return std::ranges::all_of(mesh_.triangles, [&](const Triangle& triangle) {
            const auto& [a, b, c] = triangle;
            if (!is_in(chart, a) && !is_in(chart, b) && !is_in(chart, c)) return true;
            const glm::dvec2 corner = at(a);
            const glm::dvec2 first = at(b) - corner;
            return cross(at(c) - corner, first) > 1e-4 * glm::dot(first, first);
        });
    }

    const Mesh& mesh_;
    glm::dvec3 stretch_;
    Atlas atlas_;
    /// For each of the mesh's vertices, its latest copy in the atlas.
    std::vector<std::uint32_t> copies_;
    /// Of the vertices of the chart in hand.
    Loop projections_;
};

}  // namespace

Atlas unwrap_star(const Mesh& mesh, const AtlasLayout& layout) {
    std::vector<Chart> charts = charts_of(mesh);
    Unwrapper unwrapper(mesh, layout.stretch);
    std::vector<glm::dvec2> sizes;
    sizes.reserve(charts.size() + 1);
    for (Chart& chart : charts) sizes.push_back(unwrapper.add(chart));
    sizes.push_back(layout.spare);
    const std::vector<PackedChart> packed = pack_charts(sizes, layout.padding);

    Atlas atlas = std::move(unwrapper).finish();
    atlas.spare = packed.back().place;
    for (std::size_t i = 0; i < charts.size(); ++i) {
        const auto& [place, is_turned] = packed[i];
        for (std::uint32_t vertex = charts[i].first_vertex; vertex < charts[i].end_vertex; ++vertex) {
            glm::vec2& uv = atlas.mesh.uvs[vertex];
            uv = place.low +
                 (place.high - place.low) * (is_turned ? glm::dvec2(1 - uv.y, uv.x) : glm::dvec2(uv));
        }
    }
    return atlas;
}

}  // namespace tafoni
