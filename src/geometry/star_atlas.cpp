// Each triangle is projected from the origin onto the nearest face of a cube. That keeps lines straight, so
// triangles that do not hide each other from the origin do not overlap. The charts then share out the square
// by area.
#include "geometry/star_atlas.h"

#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/star_mesh.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace tafoni {
namespace {

/// A triangle that reaches further than this from the middle of its cube face, whose edge is at 1, gets a
/// chart of its own.
constexpr float widest_reach = 1.8F;
/// A cube face's corners would get five times the texels of its middle, so its coordinates are drawn in. That
/// bends lines, so each of these strengths is tried until no triangle turns over.
constexpr std::array<float, 3> squeezes = {0.6F, 0.25F, 0};
/// How much more a chart may be stretched one way than the other, to fill its cell.
constexpr double most_distortion = 1.35;
/// The least area of a cell, as a share of the largest chart's. It leaves room for padding.
constexpr double least_weight = 0.1;

struct Chart {
    /// To coordinates whose Z is the depth.
    glm::mat3 view;
    std::vector<std::uint32_t> triangles;
    float squeeze = 0;
    std::uint32_t first_vertex = 0;
    std::uint32_t end_vertex = 0;
    Rectangle bounds = {glm::dvec2(1e300), glm::dvec2(-1e300)};
    /// As it should be shaped, and where it goes. In its place it lies on its side if `is_turned`.
    glm::dvec2 size;
    Rectangle place;
    bool is_turned = false;

    [[nodiscard]] glm::vec2 projection(const glm::vec3& point) const {
        const glm::vec3 seen = view * point;
        return glm::vec2(seen) / glm::sqrt(seen.z * seen.z + squeeze * glm::vec2(seen) * glm::vec2(seen));
    }
};

/// Seen from outside with v downwards, triangles turn anticlockwise, as glTF's unmirrored charts do.
glm::mat3 view_along(const glm::vec3& normal, const glm::vec3& right) {
    return glm::transpose(glm::mat3(right, glm::cross(right, normal), normal));
}

/// The triangles round the chart are asked too, since they keep its ragged border from folding onto itself.
void choose_squeeze(Chart& chart, const Mesh& mesh) {
    std::vector<std::uint8_t> is_used(mesh.positions.size());
    for (const std::uint32_t triangle : chart.triangles) {
        for (const std::uint32_t vertex : mesh.triangles[triangle]) is_used[vertex] = 1;
    }
    const auto keeps_its_turn = [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        if ((is_used[a] | is_used[b] | is_used[c]) == 0) return true;
        const auto at = [&](std::uint32_t vertex) {
            return glm::dvec2(chart.projection(mesh.positions[vertex]));
        };
        const glm::dvec2 first = at(b) - at(a);
        const glm::dvec2 second = at(c) - at(a);
        return cross(second, first) > 1e-4 * glm::dot(first, first);
    };
    for (const float squeeze : squeezes) {
        chart.squeeze = squeeze;
        if (squeeze == 0 || std::ranges::all_of(mesh.triangles, keeps_its_turn)) return;
    }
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
    for (int face = 0; face < 6; ++face) choose_squeeze(charts[face], mesh);
    std::erase_if(charts, [](const Chart& chart) { return chart.triangles.empty(); });
    return charts;
}

/// Gives the chart its own vertices, with their projections for UVs.
void project(Chart& chart, const Mesh& mesh, const glm::dvec3& stretch, Atlas& atlas,
             std::vector<std::uint32_t>& copies) {
    chart.first_vertex = atlas.sources.size();
    Box seen_box;
    for (const std::uint32_t triangle : chart.triangles) {
        for (std::uint32_t& vertex : atlas.mesh.triangles[triangle]) {
            if (copies[vertex] < chart.first_vertex || copies[vertex] >= atlas.sources.size()) {
                copies[vertex] = atlas.sources.size();
                atlas.sources.push_back(vertex);
                const glm::vec3& position = atlas.mesh.positions.emplace_back(mesh.positions[vertex]);
                const glm::dvec2 point = atlas.mesh.uvs.emplace_back(chart.projection(position));
                chart.bounds = {glm::min(chart.bounds.low, point), glm::max(chart.bounds.high, point)};
                seen_box.add(chart.view * position);
            }
            vertex = copies[vertex];
        }
    }
    chart.end_vertex = atlas.sources.size();
    const glm::dmat3 axes = glm::transpose(chart.view);
    chart.size = glm::dvec2(seen_box.size()) *
                 glm::dvec2(glm::length(axes[0] * stretch), glm::length(axes[1] * stretch));
}

void place_in(Chart& chart, const Rectangle& cell, double padding) {
    const glm::dvec2 outer = cell.high - cell.low;
    const glm::dvec2 margin = glm::min(glm::dvec2(padding), outer * 0.4);
    const glm::dvec2 room = outer - 2.0 * margin;
    chart.is_turned = (room.x > room.y) != (chart.size.x > chart.size.y);
    const glm::dvec2 size = chart.is_turned ? glm::dvec2(chart.size.y, chart.size.x) : chart.size;
    const glm::dvec2 scales = room / size;
    const glm::dvec2 low = cell.low + margin;
    chart.place = {low, low + size * glm::min(scales, std::min(scales.x, scales.y) * most_distortion)};
}

struct Claim {
    Chart* chart;
    double weight;
};

/// Halves the claims by weight and the cell across its longer side, until each chart has a cell of its own.
void share_out(const std::vector<Claim>& claims, const Rectangle& cell, double padding) {
    if (claims.size() == 1) return place_in(*claims.front().chart, cell, padding);
    std::array<std::vector<Claim>, 2> halves;
    std::array<double, 2> weights{};
    for (const Claim& claim : claims) {
        const bool second = weights[1] < weights[0];
        halves[second].push_back(claim);
        weights[second] += claim.weight;
    }
    const glm::dvec2 size = cell.high - cell.low;
    const int axis = size.y > size.x ? 1 : 0;
    std::array<Rectangle, 2> cells = {cell, cell};
    cells[0].high[axis] = cells[1].low[axis] =
        cell.low[axis] + size[axis] * weights[0] / (weights[0] + weights[1]);
    for (const int half : {0, 1}) share_out(halves[half], cells[half], padding);
}

void pack(std::vector<Chart>& charts, double padding) {
    std::vector<Claim> claims;
    claims.reserve(charts.size());
    for (Chart& chart : charts) claims.push_back({&chart, chart.size.x * chart.size.y});
    std::ranges::stable_sort(claims, std::greater(), &Claim::weight);
    for (Claim& claim : claims) claim.weight = std::max(claim.weight, least_weight * claims.front().weight);
    share_out(claims, {{0, 0}, {1, 1}}, padding);
}

}  // namespace

Atlas unwrap_star(const Mesh& mesh, const AtlasLayout& layout) {
    Atlas atlas = {{.triangles = mesh.triangles}};
    std::vector<Chart> charts = charts_of(mesh);
    std::vector<std::uint32_t> copies(mesh.positions.size(), ~0U);
    for (Chart& chart : charts) project(chart, mesh, layout.stretch, atlas, copies);
    charts.push_back({.size = layout.spare});
    pack(charts, layout.padding);
    atlas.spare = charts.back().place;

    for (const Chart& chart : charts) {
        for (std::uint32_t vertex = chart.first_vertex; vertex < chart.end_vertex; ++vertex) {
            glm::vec2& uv = atlas.mesh.uvs[vertex];
            glm::dvec2 share = (glm::dvec2(uv) - chart.bounds.low) / (chart.bounds.high - chart.bounds.low);
            if (chart.is_turned) share = {1 - share.y, share.x};
            uv = chart.place.low + (chart.place.high - chart.place.low) * share;
        }
    }
    return atlas;
}

}  // namespace tafoni
