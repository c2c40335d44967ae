// With upwind differences, the steady state of each cell is
//   amount = (gain + sum(inflow * neighbour's amount)) / (loss + sum(inflow))
// This is solved by line relaxation: each row is solved exactly, with the rows beside it held fixed. Relaxing
// single cells would converge very slowly near the poles, where cells are narrow.
#include "planet/climate/transport.h"

#include <array>
#include <cassert>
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

Inflow inflow_of(glm::vec2 wind, float diffusivity, int row) {
    const float cosine = row_latitude(row).cosine;
    const float width = row_spacing * cosine;
    // Air enters across an edge in proportion to the edge's length, which is zero at a pole.
    const auto across_edge = [&](int neighbour, float speed) {
        if (neighbour < 0 || neighbour == rows) return 0.0F;
        const float length = (row_latitude(neighbour).cosine + cosine) / (2 * cosine);
        return length * (std::max(speed, 0.0F) + diffusivity / row_spacing) / row_spacing;
    };
    return {.west = (std::max(wind.x, 0.0F) + diffusivity / width) / width,
            .east = (std::max(-wind.x, 0.0F) + diffusivity / width) / width,
            .north = across_edge(row - 1, -wind.y),
            .south = across_edge(row + 1, wind.y)};
}

/// The equations of one row, factored once. They are tridiagonal but cyclic, since the row wraps round the
/// planet. With the amount in cell 0 taken as known, the Thomas algorithm solves the other cells. The
/// equation of cell 0 then determines that amount.
class RowSystem {
public:
    RowSystem(int row, const VectorField& wind, float diffusivity, const Grid<SourceTerm>& source)
        : row_(row) {
        for (int i = 0; i < columns; ++i) {
            const Inflow in = inflow_of(wind(i, row), diffusivity, row);
            const auto [gain, loss] = source(i, row);
            const double eliminated = i > 1 ? in.west * cells_[i - 1].east : 0;
            const double scale = 1 / (in.west + in.east + in.north + in.south + loss - eliminated);
            cells_[i] = {in.west * scale, in.east * scale, in.north * scale, in.south * scale, gain * scale};
        }
        substitute(unit_response_, 1);
    }

    /// Solves for this row of `amount`, given the rows to its north and south.
    void relax(ClimateField& amount, const float* north, const float* south) const {
        RowValues line;
        for (int i = 0; i < columns; ++i) {
            line[i] = cells_[i].gain + cells_[i].north * north[i] + cells_[i].south * south[i];
        }
        // By linearity, the row is the solution with cell 0 at zero, plus cell 0's amount times
        // `unit_response_`.
        const double first_source = line[0];
        substitute(line, 0);
        const double first =
            (first_source + inflow_to_first_cell(line)) / (1 - inflow_to_first_cell(unit_response_));
        for (int i = 0; i < columns; ++i)
            amount(i, row_) = static_cast<float>(line[i] + first * unit_response_[i]);
    }

private:
    using RowValues = std::array<double, columns>;

    /// A cell's equation after elimination: the weights of its four neighbours, and its constant term.
    struct Coefficients {
        double west;
        double east;
        double north;
        double south;
        double gain;
    };

    /// Forward and back substitution: turns the cells' sources into their amounts, given the amount in cell
    /// 0.
    void substitute(RowValues& line, double first) const {
        double carried = line[0] = first;
        for (int i = 1; i < columns; ++i) carried = line[i] += cells_[i].west * carried;
        carried = first;
        for (int i = columns - 1; i > 0; --i) carried = line[i] += cells_[i].east * carried;
    }

    /// The inflow to cell 0 from its western and eastern neighbours.
    [[nodiscard]] double inflow_to_first_cell(const RowValues& line) const {
        return cells_[0].west * line.back() + cells_[0].east * line[1];
    }

    int row_;
    std::array<Coefficients, columns> cells_;
    /// The response of each cell to a unit amount in cell 0.
    RowValues unit_response_{};
};

}  // namespace

void transport(ClimateField& amount, const VectorField& wind, float diffusivity,
               const Grid<SourceTerm>& source, int sweeps) {
    assert(amount.width() == columns && amount.height() == rows);
    assert(wind.size() == amount.size() && source.size() == amount.size());
    std::vector<RowSystem> systems;
    systems.reserve(rows);
    for (int row = 0; row < rows; ++row) systems.emplace_back(row, wind, diffusivity, source);

    // A northern row and its southern mirror are relaxed from the same old values, which keeps the
    // hemispheres symmetric. Hence the copy: at the equator the two rows are neighbours.
    const auto relax_pair = [&](int upper) {
        const int lower = rows - 1 - upper;
        std::array<float, columns> above_lower;
        std::copy_n(&amount(0, lower - 1), columns, above_lower.begin());
        systems[upper].relax(amount, &amount(0, std::max(upper - 1, 0)), &amount(0, upper + 1));
        systems[lower].relax(amount, above_lower.data(), &amount(0, std::min(lower + 1, rows - 1)));
    };
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (int row = 0; row < rows / 2; ++row) relax_pair(row);
        for (int row = rows / 2 - 1; row >= 0; --row) relax_pair(row);
    }
}

}  // namespace tafoni::planet::climate
