// Upwind differences, relaxed a whole row at a time. Solving each row exactly leaves no seam, and copes with
// the narrow cells at the poles, where relaxing single cells would stall.
#include "planet/climate/transport.h"

#include <array>
#include <vector>

namespace tafoni::planet::climate {
namespace {

/// The rates at which a cell takes in the air of its neighbours.
struct Inflow {
    double west;
    double east;
    double north;
    double south;
};

Inflow inflow_of(glm::vec2 wind, float mixing, int row) {
    const float cosine = parallel(row).cosine;
    const float width = row_spacing * cosine;
    // Air enters across an edge in proportion to its length, which is nothing at a pole.
    const auto across_edge = [&](int neighbour, float speed) {
        if (neighbour < 0 || neighbour == rows) return 0.0F;
        const float length = (parallel(neighbour).cosine + cosine) / (2 * cosine);
        return length * (std::max(speed, 0.0F) + mixing / row_spacing) / row_spacing;
    };
    return {.west = (std::max(wind.x, 0.0F) + mixing / width) / width,
            .east = (std::max(-wind.x, 0.0F) + mixing / width) / width,
            .north = across_edge(row - 1, -wind.y),
            .south = across_edge(row + 1, wind.y)};
}

/// A row's cyclic tridiagonal system, factored. Holding cell 0 fixed opens the ring for Thomas's algorithm,
/// and that cell's own equation then closes it.
class RowSystem {
public:
    RowSystem(int row, const Vectors& wind, float mixing, const Grid<Exchange>& exchange) : row_(row) {
        for (int i = 0; i < columns; ++i) {
            const Inflow in = inflow_of(wind(i, row), mixing, row);
            const auto [gain, loss] = exchange(i, row);
            const double eliminated = i > 1 ? in.west * cells_[i - 1].east : 0;
            const double scale = 1 / (in.west + in.east + in.north + in.south + loss - eliminated);
            cells_[i] = {in.west * scale, in.east * scale, in.north * scale, in.south * scale, gain * scale};
        }
        substitute(response_, 1);
    }

    void relax(Field& amount, const float* north, const float* south) const {
        Line line;
        for (int i = 0; i < columns; ++i) {
            line[i] = cells_[i].gain + cells_[i].north * north[i] + cells_[i].south * south[i];
        }
        const double own = line[0];
        substitute(line, 0);
        const double first = (own + from_sides(line)) / (1 - from_sides(response_));
        for (int i = 0; i < columns; ++i)
            amount(i, row_) = static_cast<float>(line[i] + first * response_[i]);
    }

private:
    using Line = std::array<double, columns>;

    struct Weights {
        double west;
        double east;
        double north;
        double south;
        double gain;
    };

    /// Turns the cells' sources into their amounts, given the amount in cell 0.
    void substitute(Line& line, double first) const {
        double carried = line[0] = first;
        for (int i = 1; i < columns; ++i) carried = line[i] += cells_[i].west * carried;
        carried = first;
        for (int i = columns - 1; i > 0; --i) carried = line[i] += cells_[i].east * carried;
    }

    [[nodiscard]] double from_sides(const Line& line) const {
        return cells_[0].west * line.back() + cells_[0].east * line[1];
    }

    int row_;
    std::array<Weights, columns> cells_;
    /// What a unit amount in cell 0 adds to each cell.
    Line response_{};
};

}  // namespace

void transport(Field& amount, const Vectors& wind, float mixing, const Grid<Exchange>& exchange, int rounds) {
    std::vector<RowSystem> systems;
    systems.reserve(rows);
    for (int row = 0; row < rows; ++row) systems.emplace_back(row, wind, mixing, exchange);

    // Mirrored rows move at once, so that neither hemisphere leads.
    const auto relax_pair = [&](int upper) {
        const int lower = rows - 1 - upper;
        std::array<float, columns> above_lower;
        std::copy_n(&amount(0, lower - 1), columns, above_lower.begin());
        systems[upper].relax(amount, &amount(0, std::max(upper - 1, 0)), &amount(0, upper + 1));
        systems[lower].relax(amount, above_lower.data(), &amount(0, std::min(lower + 1, rows - 1)));
    };
    for (int round = 0; round < rounds; ++round) {
        for (int row = 0; row < rows / 2; ++row) relax_pair(row);
        for (int row = rows / 2 - 1; row >= 0; --row) relax_pair(row);
    }
}

}  // namespace tafoni::planet::climate
