// As in Lévy, Petitjean, Ray and Maillot (2002), charts drop one by one, tallest first, onto the *horizon*:
// the upper outline of those already placed. Outlines are measured in the cells of a square grid.
#include "geometry/horizon_packing.h"

#include <tafoni/asset/figure.h>

#include "core/work.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace tafoni {
namespace {

/// Charts are kept one cell apart.
constexpr int texels_per_packing_cell = 4;
constexpr int max_packing_cells = 512;
/// The grid has at least this many cells for each chart, so that charts of no size always fit.
constexpr double min_cells_per_chart = 25;
constexpr int packing_bisections = 8;

/// For each column of cells that a chart touches, the first row that it touches and the row after its last.
struct ChartProfile {
    std::vector<int> bottoms;
    std::vector<int> tops;
};

/// The chart must start at (0, 0). `scale` converts its lengths to cells.
ChartProfile profile_of(const FlatChart& chart, double width, double scale) {
    const auto columns = static_cast<std::size_t>(width * scale) + 1;
    ChartProfile profile = {std::vector(columns, 1 << 20), std::vector(columns, 0)};
    for (const FlatTriangle& triangle : chart) {
        for (int i = 0; i < 3; ++i) {
            glm::dvec2 left = triangle[i] * scale;
            glm::dvec2 right = triangle[(i + 1) % 3] * scale;
            if (right.x < left.x) std::swap(left, right);
            const double slope = right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0;
            for (int column = static_cast<int>(left.x); column <= static_cast<int>(right.x); ++column) {
                for (const double x : {column + 0.0, column + 1.0}) {
                    const int row =
                        static_cast<int>(left.y + slope * (std::clamp(x, left.x, right.x) - left.x));
                    profile.bottoms[column] = std::min(profile.bottoms[column], row);
                    profile.tops[column] = std::max(profile.tops[column], row + 1);
                }
            }
        }
    }
    return profile;
}

/// Drops a chart where it comes to rest lowest, and raises the horizon to one cell clear of it. Returns the
/// chart's cell, or nothing if it sticks out of the square.
std::optional<glm::ivec2> drop_chart(const ChartProfile& profile, std::vector<int>& horizon) {
    const auto cells = static_cast<int>(horizon.size());
    const auto width = static_cast<int>(profile.tops.size());
    glm::ivec2 best = {0, cells};
    for (int x = 0; x + width <= cells; ++x) {
        int y = 0;
        for (int i = 0; i < width && y < best.y; ++i) y = std::max(y, horizon[x + i] - profile.bottoms[i]);
        if (y < best.y) best = {x, y};
    }
    if (best.y + std::ranges::max(profile.tops) > cells) return std::nullopt;
    for (int i = 0; i < width; ++i) {
        for (int x = std::max(best.x + i - 1, 0); x <= std::min(best.x + i + 1, cells - 1); ++x)
            horizon[x] = std::max(horizon[x], best.y + profile.tops[i] + 1);
    }
    return best;
}

/// Moves the chart so that its bounds start at (0, 0), and returns their size.
glm::dvec2 move_to_corner(FlatChart& chart) {
    Rectangle bounds = {chart.front()[0], chart.front()[0]};
    for (const FlatTriangle& triangle : chart) {
        for (const glm::dvec2& point : triangle)
            bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
    }
    for (FlatTriangle& triangle : chart) {
        for (glm::dvec2& point : triangle) point -= bounds.low;
    }
    return bounds.high - bounds.low;
}

}  // namespace

void pack_by_horizon(std::span<FlatChart> charts, int pixels, const Context& context) {
    const int cells =
        std::max(std::min(pixels / texels_per_packing_cell, max_packing_cells),
                 static_cast<int>(std::sqrt(min_cells_per_chart * static_cast<double>(charts.size()))));
    std::vector<glm::dvec2> sizes;
    double box_area = 0;
    for (FlatChart& chart : charts) {
        sizes.push_back(move_to_corner(chart));
        box_area += sizes.back().x * sizes.back().y;
    }
    std::vector<std::size_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return sizes[i].y; });

    std::vector<glm::ivec2> places;
    const auto try_scale = [&](double scale) {
        std::vector<int> horizon(cells, 0);
        std::vector<glm::ivec2> trial(charts.size());
        for (const std::size_t i : order) {
            throw_if_stopped(context);
            const std::optional<glm::ivec2> place =
                drop_chart(profile_of(charts[i], sizes[i].x, scale), horizon);
            if (!place) return false;
            trial[i] = *place;
        }
        places = std::move(trial);
        return true;
    };
    // Halve the scale until the charts fit, and then bisect for the largest at which they do.
    double scale = cells / std::sqrt(box_area);
    while (!try_scale(scale)) scale /= 2;
    double step = scale;
    for (int i = 0; i < packing_bisections; ++i) {
        step /= 2;
        if (try_scale(scale + step)) scale += step;
    }
    for (std::size_t i = 0; i < charts.size(); ++i) {
        for (FlatTriangle& triangle : charts[i]) {
            for (glm::dvec2& point : triangle)
                point = (point * scale + glm::dvec2(places[i])) / static_cast<double>(cells);
        }
    }
}

}  // namespace tafoni
