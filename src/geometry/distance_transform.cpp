// Distances along columns, and then the lower envelope of their parabolas along each row (Felzenszwalb and
// Huttenlocher, 2012).
#include "geometry/distance_transform.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <vector>

namespace tafoni {
namespace {

/// The rows from each sample to the nearest one of the other value in its column, and at most `most`.
Grid<std::uint8_t> column_distances(GridView<const std::uint8_t> image, std::uint8_t most) {
    Grid<std::uint8_t> distances(image.width, image.height, most);
    const auto relax = [&, width = image.width](int row, int from) {
        const std::uint8_t* own = image.row(row).data();
        const std::uint8_t* other = image.row(from).data();
        const std::uint8_t* known = distances.row(from).data();
        std::uint8_t* nearest = distances.row(row).data();
        for (int i = 0; i < width; ++i)
            nearest[i] = std::min<int>(nearest[i], 1 + known[i] * static_cast<int>(own[i] == other[i]));
    };
    for (int row = 1; row < image.height; ++row) relax(row, row - 1);
    for (int row = image.height - 2; row >= 0; --row) relax(row, row + 1);
    return distances;
}

/// The squared distance to a sample that lies `rise` rows from column `column` is a parabola along a row.
struct Parabola {
    int column;
    int squared_rise;
    float start;  ///< The column from which it is the lowest.
};

void add_to_envelope(Parabola added, std::vector<Parabola>& envelope) {
    for (; !envelope.empty(); envelope.pop_back()) {
        const Parabola& last = envelope.back();
        added.start = static_cast<float>(added.squared_rise - last.squared_rise +
                                         (added.column - last.column) * (added.column + last.column)) /
                      static_cast<float>(2 * (added.column - last.column));
        if (added.start > last.start) break;
    }
    if (envelope.empty()) added.start = -INFINITY;
    envelope.push_back(added);
}

/// Measures the run of equal samples from column `first` up to `end`. `out` starts at column `border`.
void measure_run(std::span<const std::uint8_t> rises, int first, int end, int border, std::span<float> out,
                 std::vector<Parabola>& envelope) {
    envelope.clear();
    if (first > 0) add_to_envelope({first - 1, 0, 0}, envelope);
    for (int column = first; column < end; ++column) {
        if (rises[column] <= border) add_to_envelope({column, rises[column] * rises[column], 0}, envelope);
    }
    if (end < std::ssize(rises)) add_to_envelope({end, 0, 0}, envelope);
    if (envelope.empty()) return;
    auto lowest = envelope.begin();
    const int last = std::min(end, border + static_cast<int>(out.size()));
    for (int column = std::max(first, border); column < last; ++column) {
        while (lowest + 1 != envelope.end() && lowest[1].start <= static_cast<float>(column)) ++lowest;
        const int squared = (column - lowest->column) * (column - lowest->column) + lowest->squared_rise;
        if (squared <= border * border) out[column - border] = std::sqrt(static_cast<float>(squared));
    }
}

}  // namespace

void distances_to_other(GridView<const std::uint8_t> bordered, int border, GridView<float> out) {
    assert(border < 255 && bordered.width == out.width + 2 * border &&
           bordered.height == out.height + 2 * border);
    const Grid<std::uint8_t> rises = column_distances(bordered, static_cast<std::uint8_t>(border + 1));
    std::vector<Parabola> envelope;
    for (int row = 0; row < out.height; ++row) {
        std::ranges::fill(out.row(row), INFINITY);
        const std::span<const std::uint8_t> values = bordered.row(border + row);
        for (int first = 0; first < bordered.width;) {
            const auto end = static_cast<int>(
                std::find(values.begin() + first, values.end(), 1 - values[first]) - values.begin());
            measure_run(rises.row(border + row), first, end, border, out.row(row), envelope);
            first = end;
        }
    }
}

}  // namespace tafoni
