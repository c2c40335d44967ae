#include "geometry/chart_packing.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>

namespace tafoni {
namespace {

/// How much more a chart may be stretched one way than the other, to fill its *cell*: the rectangle of the
/// atlas that is allotted to it.
constexpr double max_chart_distortion = 1.5;
/// The minimum area of a cell, as a fraction of the largest chart's. It leaves room for padding.
constexpr double min_chart_weight = 0.1;

struct PendingChart {
    std::size_t index;  ///< Its position in the input.
    glm::dvec2 size;
    double weight;  ///< Its area, raised to the minimum. Cells are in proportion to this.
    PackedChart packed;
};

/// Fits the chart into the cell, rotating it if that fits better. Returns the cost to minimise, its *blur*:
///   blur = area / scale^2, where scale is UV length over surface length.
/// A cell too small for the padding costs 1e100.
double fit_to_cell(PendingChart& pending, const Rectangle& cell, double padding) {
    const glm::dvec2 outer = cell.high - cell.low;
    const glm::dvec2 margin = glm::min(glm::dvec2(padding), outer * 0.4);
    const glm::dvec2 room = outer - 2.0 * margin;
    const bool is_rotated = (room.x > room.y) != (pending.size.x > pending.size.y);
    const glm::dvec2 size = is_rotated ? glm::dvec2(pending.size.y, pending.size.x) : pending.size;
    const double scale = std::min(room.x / size.x, room.y / size.y);
    const glm::dvec2 low = cell.low + margin;
    pending.packed = {{low, low + glm::min(room, size * scale * max_chart_distortion)}, is_rotated};
    return margin == glm::dvec2(padding) ? pending.weight / (scale * scale) : 1e100;
}

/// Splits the charts, which come largest first, into two halves by area, and splits the cell along whichever
/// axis blurs them less. Returns that blur.
double pack_into(std::vector<PendingChart>& charts, const Rectangle& cell, double padding) {
    if (charts.size() == 1) return fit_to_cell(charts.front(), cell, padding);
    std::array<std::vector<PendingChart>, 2> halves;
    std::array<double, 2> weights{};
    for (const PendingChart& pending : charts) {
        const std::size_t half = weights[1] < weights[0] ? 1 : 0;
        halves[half].push_back(pending);
        weights[half] += pending.weight;
    }
    double min_blur = 0;
    for (const int axis : {0, 1}) {
        std::array<Rectangle, 2> cells = {cell, cell};
        cells[0].high[axis] = cells[1].low[axis] =
            cell.low[axis] + (cell.high[axis] - cell.low[axis]) * weights[0] / (weights[0] + weights[1]);
        auto [first, second] = halves;
        const double blur = pack_into(first, cells[0], padding) + pack_into(second, cells[1], padding);
        if (axis == 1 && blur >= min_blur) break;
        min_blur = blur;
        charts = std::move(first);
        charts.insert(charts.end(), second.begin(), second.end());
    }
    return min_blur;
}

}  // namespace

std::vector<PackedChart> pack_charts(std::span<const glm::dvec2> sizes, double padding) {
    assert(!sizes.empty());
    std::vector<PendingChart> charts;
    for (const glm::dvec2& size : sizes) charts.push_back({charts.size(), size, size.x * size.y});
    std::ranges::stable_sort(charts, std::greater(), &PendingChart::weight);
    for (PendingChart& pending : charts)
        pending.weight = std::max(pending.weight, min_chart_weight * charts.front().weight);
    pack_into(charts, {{0, 0}, {1, 1}}, padding);
    std::vector<PackedChart> packed(charts.size());
    for (const PendingChart& pending : charts) packed[pending.index] = pending.packed;
    return packed;
}

}  // namespace tafoni
