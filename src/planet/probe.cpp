#include "planet/probe.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tafoni::planet {
namespace {

/// The plane that best fits the six neighbours.
glm::vec2 slope_at(const float* node, int stride) {
    const float along_i = node[1] - node[-1];
    const float along_j = node[stride] - node[-stride];
    const float diagonal = node[stride + 1] - node[-stride - 1];
    return glm::vec2(2 * along_i - along_j + diagonal, 2 * along_j - along_i + diagonal) * (1.0F / 6);
}

float bend_at(const float* node, int stride) {
    const float around =
        (node[1] + node[-1]) + (node[stride] + node[-stride]) + (node[stride + 1] + node[-stride - 1]);
    return 4 * *node - around * (2.0F / 3);
}

}  // namespace

std::vector<Location> locate(int level, std::span<const glm::dvec3> directions) {
    Locator locator(level);
    std::vector<Location> locations;
    locations.reserve(directions.size());
    for (const glm::dvec3& direction : directions) locator.find(direction, locations.emplace_back());
    return locations;
}

Probe::Probe(int level, std::span<const Location> locations) : level_(level) {
    const auto side = static_cast<double>(side_of(level));
    const auto cell_of = [&](double share) {
        return std::min(static_cast<std::int64_t>(share * side), side_of(level) - 1);
    };
    for (const Location& location : locations) {
        const Region cell = {cell_of(location.at.x), cell_of(location.at.y), 1, 1};
        if (!boxes_[location.sheet].contains(cell.x, cell.z))
            boxes_[location.sheet] = bounds_of(boxes_[location.sheet], cell);
    }
    for (Region& box : boxes_) {
        if (box.width > 0) box = Region{box.x, box.z, box.width + 1, box.height + 1}.grown(margin);
    }
    taps_.reserve(locations.size());

    for (const Location& location : locations) {
        const Region& box = boxes_[location.sheet];
        const std::int64_t i = cell_of(location.at.x);
        const std::int64_t j = cell_of(location.at.y);
        const glm::vec2 offset = location.at * side - glm::dvec2(i, j);
        const int first = box.index(i, j);
        // With no branch, which would be a toss-up.
        const float less = glm::min(offset.x, offset.y);
        const float more = glm::max(offset.x, offset.y);
        const int is_past_diagonal = offset.x < offset.y ? 1 : 0;
        // Filled in place: copying a tap that was just put together stalls the processor.
        Tap& tap = taps_.emplace_back();
        tap.sheet = location.sheet;
        tap.nodes = {first, first + 1 + is_past_diagonal * (box.width - 1), first + box.width + 1};
        tap.weights = {1 - more, more - less, less};
        tap.offset = offset;
    }
}

Probe::Values Probe::read(const RegionTask& reader) const {
    Values values;
    for_each_box(boxes_, [&](int sheet, const Region& box) {
        values[sheet] = Grid<float>(box.width, box.height);
        reader(level_, sheet, box, values[sheet].view());
    });
    return values;
}

std::vector<float> Probe::linear(const RegionTask& reader) const {
    const Values values = read(reader);
    std::vector<float> found(taps_.size());
    std::ranges::transform(taps_, found.begin(), [&](const Tap& tap) {
        const float* nodes = values[tap.sheet].data();
        const float first = nodes[tap.nodes[0]];
        return first + tap.weights[1] * (nodes[tap.nodes[1]] - first) +
               tap.weights[2] * (nodes[tap.nodes[2]] - first);
    });
    return found;
}

// Half of each corner's own slope makes the blend exact for any quadratic.
std::vector<float> Probe::smooth(const Values& values) const {
    std::vector<float> found(taps_.size());
    std::ranges::transform(taps_, found.begin(), [&](const Tap& tap) {
        const Grid<float>& grid = values[tap.sheet];
        const auto along_i = static_cast<float>(tap.nodes[1] == tap.nodes[0] + 1);
        const std::array<glm::vec2, 3> corners = {{{0, 0}, {along_i, 1 - along_i}, {1, 1}}};
        const float first = grid.data()[tap.nodes[0]];
        float change = 0;
        float low = first;
        float high = first;
        for (int k = 0; k < 3; ++k) {
            const float* node = grid.data() + tap.nodes[k];
            change +=
                tap.weights[k] *
                (*node - first + 0.5F * glm::dot(slope_at(node, grid.width()), tap.offset - corners[k]));
            low = glm::min(low, *node);
            high = glm::max(high, *node);
        }
        return glm::clamp(first + change, low, high);
    });
    return found;
}

std::vector<Form> Probe::forms(const Values& values) const {
    std::vector<Form> found(taps_.size());
    std::ranges::transform(taps_, found.begin(), [&](const Tap& tap) {
        const Grid<float>& grid = values[tap.sheet];
        Form form = {{0, 0}, 0};
        for (int k = 0; k < 3; ++k) {
            form.slope += tap.weights[k] * slope_at(grid.data() + tap.nodes[k], grid.width());
            form.bend += tap.weights[k] * bend_at(grid.data() + tap.nodes[k], grid.width());
        }
        return form;
    });
    return found;
}

}  // namespace tafoni::planet
