#include "geometry/polylines.h"

#include "core/math.h"

#include <cassert>

namespace tafoni {

std::vector<double> arc_lengths(std::span<const glm::dvec2> line) {
    std::vector<double> lengths(line.size());
    for (std::size_t i = 1; i < line.size(); ++i)
        lengths[i] = lengths[i - 1] + math::distance(line[i - 1], line[i]);
    return lengths;
}

Line evenly_spaced(std::span<const glm::dvec2> line, double step) {
    assert(!line.empty() && step > 0);
    const std::vector<double> lengths = arc_lengths(line);
    const auto count = static_cast<int>(std::ceil(lengths.back() / step));
    Line points = {line.front()};
    std::size_t end = 1;
    for (int i = 1; i < count; ++i) {
        const double along = lengths.back() * i / count;
        while (lengths[end] < along) ++end;
        points.push_back(math::mix(line[end - 1], line[end],
                                   (along - lengths[end - 1]) / (lengths[end] - lengths[end - 1])));
    }
    points.push_back(line.back());
    return points;
}

}  // namespace tafoni
