#include "planet/interpolator.h"

#include "core/vector_math.h"

#include <glm/common.hpp>

namespace tafoni::planet {
namespace {

/// The gradient of the plane that best fits the six neighbours. `stride` is the length of the box's rows.
glm::vec2 lattice_gradient(const float* node, int stride) {
    const float along_i = node[1] - node[-1];
    const float along_j = node[stride] - node[-stride];
    const float diagonal = node[stride + 1] - node[-stride - 1];
    return glm::vec2(2 * along_i - along_j + diagonal, 2 * along_j - along_i + diagonal) * (1.0F / 6);
}

/// Four times the node's value, minus four times the mean of its six neighbours.
float lattice_convexity(const float* node, int stride) {
    const float around =
        (node[1] + node[-1]) + (node[stride] + node[-stride]) + (node[stride + 1] + node[-stride - 1]);
    return 4 * *node - around * (2.0F / 3);
}

}  // namespace

std::vector<SheetLocation> locate(int level, std::span<const glm::dvec3> directions) {
    SheetLocator locator(level);
    std::vector<SheetLocation> locations;
    locations.reserve(directions.size());
    for (const glm::dvec3& direction : directions) locator.find(direction, locations.emplace_back());
    return locations;
}

SphereInterpolator::SphereInterpolator(int level, std::span<const SheetLocation> locations) : level_(level) {
    const auto side = static_cast<double>(sheet_side(level));
    const auto cell_of = [&](double fraction) {
        return std::min(static_cast<std::int64_t>(fraction * side), sheet_side(level) - 1);
    };
    // First bound the points' cells in each sheet, since the taps index those boxes.
    for (const SheetLocation& location : locations) {
        const Region cell = {cell_of(location.uv.x), cell_of(location.uv.y), 1, 1};
        if (!boxes_[location.sheet].contains(cell.x, cell.z))
            boxes_[location.sheet] = bounds_of(boxes_[location.sheet], cell);
    }
    for (Region& box : boxes_) {
        if (box.width > 0) box = Region{box.x, box.z, box.width + 1, box.height + 1}.grown(margin);
    }
    taps_.reserve(locations.size());

    for (const SheetLocation& location : locations) {
        const Region& box = boxes_[location.sheet];
        const std::int64_t i = cell_of(location.uv.x);
        const std::int64_t j = cell_of(location.uv.y);
        const glm::vec2 offset = location.uv * side - glm::dvec2(i, j);
        const int first = box.index(i, j);
        // The triangle runs from (i, j) to (i + 1, j + 1), by way of (i + 1, j) or, past the diagonal, (i, j
        // + 1). Ordering the two offsets gives the weights of either triangle without a branch, which would
        // often be mispredicted.
        const float smaller = glm::min(offset.x, offset.y);
        const float larger = glm::max(offset.x, offset.y);
        const int is_past_diagonal = offset.x < offset.y ? 1 : 0;
        // Filled in place: copying a struct that was just assembled stalls store forwarding.
        TriangleTap& tap = taps_.emplace_back();
        tap.sheet = location.sheet;
        tap.nodes = {first, first + 1 + is_past_diagonal * (box.width - 1), first + box.width + 1};
        tap.weights = {1 - larger, larger - smaller, smaller};
        tap.offset = offset;
    }
}

SphereInterpolator::BoxValues SphereInterpolator::read(const RegionFunction& reader) const {
    BoxValues values;
    for_each_box(boxes_, [&](int sheet, const Region& box) {
        values[sheet] = Grid<float>(box.width, box.height);
        reader(level_, sheet, box, values[sheet].view());
    });
    return values;
}

std::vector<float> SphereInterpolator::linear(const RegionFunction& reader) const {
    const BoxValues values = read(reader);
    std::vector<float> results(taps_.size());
    std::ranges::transform(taps_, results.begin(), [&](const TriangleTap& tap) {
        const float* nodes = values[tap.sheet].data();
        const float first = nodes[tap.nodes[0]];
        return first + tap.weights[1] * (nodes[tap.nodes[1]] - first) +
               tap.weights[2] * (nodes[tap.nodes[2]] - first);
    });
    return results;
}

// value = sum(weight * (corner value + dot(corner gradient, point - corner) / 2)). The half makes this exact
// for any quadratic.
std::vector<float> SphereInterpolator::smooth(const BoxValues& values) const {
    std::vector<float> results(taps_.size());
    std::ranges::transform(taps_, results.begin(), [&](const TriangleTap& tap) {
        const Grid<float>& grid = values[tap.sheet];
        // 1 if the middle corner is (i + 1, j), and 0 if it is (i, j + 1).
        const auto along_i = static_cast<float>(tap.nodes[1] == tap.nodes[0] + 1);
        const std::array<glm::vec2, 3> corners = {{{0, 0}, {along_i, 1 - along_i}, {1, 1}}};
        const float first = grid.data()[tap.nodes[0]];
        float change = 0;
        float low = first;
        float high = first;
        for (int k = 0; k < 3; ++k) {
            const float* node = grid.data() + tap.nodes[k];
            change += tap.weights[k] *
                      (*node - first +
                       0.5F * math::dot(lattice_gradient(node, grid.width()), tap.offset - corners[k]));
            low = glm::min(low, *node);
            high = glm::max(high, *node);
        }
        return glm::clamp(first + change, low, high);
    });
    return results;
}

std::vector<LatticeDerivatives> SphereInterpolator::derivatives(const BoxValues& values) const {
    std::vector<LatticeDerivatives> results(taps_.size());
    std::ranges::transform(taps_, results.begin(), [&](const TriangleTap& tap) {
        const Grid<float>& grid = values[tap.sheet];
        LatticeDerivatives sum = {{0, 0}, 0};
        for (int k = 0; k < 3; ++k) {
            sum.gradient += tap.weights[k] * lattice_gradient(grid.data() + tap.nodes[k], grid.width());
            sum.convexity += tap.weights[k] * lattice_convexity(grid.data() + tap.nodes[k], grid.width());
        }
        return sum;
    });
    return results;
}

}  // namespace tafoni::planet
