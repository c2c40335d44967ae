#include "geometry/chart_packing.h"

#include <glm/common.hpp>

#include <algorithm>

namespace tafoni {
namespace {

/// How much more a chart may be stretched one way than the other, to fill its cell.
constexpr double most_distortion = 1.5;
/// The least area of a cell, as a share of the largest chart's. It leaves room for padding.
constexpr double least_weight = 0.1;

struct Claim {
    std::size_t chart;
    glm::dvec2 size;
    double weight;
    PackedChart packed;
};

/// Returns how blurred the chart is there: its area times the square of the length that a unit of UV spans.
double place_in(Claim& claim, const Rectangle& cell, double padding) {
    const glm::dvec2 outer = cell.high - cell.low;
    const glm::dvec2 margin = glm::min(glm::dvec2(padding), outer * 0.4);
    const glm::dvec2 room = outer - 2.0 * margin;
    const bool is_turned = (room.x > room.y) != (claim.size.x > claim.size.y);
    const glm::dvec2 size = is_turned ? glm::dvec2(claim.size.y, claim.size.x) : claim.size;
    const double scale = std::min(room.x / size.x, room.y / size.y);
    const glm::dvec2 low = cell.low + margin;
    claim.packed = {{low, low + glm::min(room, size * scale * most_distortion)}, is_turned};
    return margin == glm::dvec2(padding) ? claim.weight / (scale * scale) : 1e100;
}

/// Halves the claims, which come largest first, and the cell whichever way blurs them less. Returns that
/// blur.
double share_out(std::vector<Claim>& claims, const Rectangle& cell, double padding) {
    if (claims.size() == 1) return place_in(claims.front(), cell, padding);
    std::array<std::vector<Claim>, 2> halves;
    std::array<double, 2> weights{};
    for (const Claim& claim : claims) {
        const bool second = weights[1] < weights[0];
        halves[second].push_back(claim);
        weights[second] += claim.weight;
    }
    double least_blur = 0;
    for (const int axis : {0, 1}) {
        std::array<Rectangle, 2> cells = {cell, cell};
        cells[0].high[axis] = cells[1].low[axis] =
            cell.low[axis] + (cell.high[axis] - cell.low[axis]) * weights[0] / (weights[0] + weights[1]);
        auto [first, second] = halves;
        const double blur = share_out(first, cells[0], padding) + share_out(second, cells[1], padding);
        if (axis == 1 && blur >= least_blur) break;
        least_blur = blur;
        claims = std::move(first);
        claims.insert(claims.end(), second.begin(), second.end());
    }
    return least_blur;
}

}  // namespace

std::vector<PackedChart> pack_charts(std::span<const glm::dvec2> sizes, double padding) {
    std::vector<Claim> claims;
    for (const glm::dvec2& size : sizes) claims.push_back({claims.size(), size, size.x * size.y});
    std::ranges::stable_sort(claims, std::greater(), &Claim::weight);
    for (Claim& claim : claims) claim.weight = std::max(claim.weight, least_weight * claims.front().weight);
    share_out(claims, {{0, 0}, {1, 1}}, padding);
    std::vector<PackedChart> packed(claims.size());
    for (const Claim& claim : claims) packed[claim.chart] = claim.packed;
    return packed;
}

}  // namespace tafoni
