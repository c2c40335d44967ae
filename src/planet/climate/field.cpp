#include "planet/climate/field.h"

#include <array>

namespace tafoni::planet::climate {
namespace {

/// A closed loop of cells: a row, or a column joined over both poles to the opposite column.
using CellLoop = std::array<float, columns>;

/// For each cell of a loop, weighted means of the cells before it and of those after it.
struct OneSidedMeans {
    CellLoop before;
    CellLoop after;
};

/// A recursive exponential filter, run both ways round the loop. The weights' mean distance is `radius`
/// cells.
OneSidedMeans one_sided_means(const CellLoop& loop, float radius) {
    const double alpha = 1 / (1.0 + radius);
    const double decay = 1 - alpha;
    double before = 0;
    double after = 0;
    double weight = 0;
    const auto step = [&](int i) {
        before = decay * before + alpha * loop[i];
        after = decay * after + alpha * loop[columns - 1 - i];
    };
    // One lap, normalised, equals infinitely many laps, so the second lap starts without a seam.
    for (int i = 0; i < columns; ++i) {
        step(i);
        weight = decay * weight + alpha;
    }
    before /= weight;
    after /= weight;

    OneSidedMeans means;
    for (int i = 0; i < columns; ++i) {
        step(i);
        means.before[i] = static_cast<float>(before);
        means.after[columns - 1 - i] = static_cast<float>(after);
    }
    return means;
}

OneSidedMeans one_sided_means_in_row(const ClimateField& field, int row, float radius) {
    CellLoop loop;
    std::copy_n(&field(0, row), columns, loop.begin());
    return one_sided_means(loop, radius / (row_spacing * row_latitude(row).cosine));
}

void blur_rows(ClimateField& field, float radius) {
    for (int row = 0; row < rows; ++row) {
        const OneSidedMeans means = one_sided_means_in_row(field, row, radius);
        for (int i = 0; i < columns; ++i) field(i, row) = (means.before[i] + means.after[i]) / 2;
    }
}

void blur_meridians(ClimateField& field, float radius) {
    for (int column = 0; column < columns / 2; ++column) {
        // The loop runs south down this column, and back north up the opposite one.
        const auto cell = [&](int i) -> float& {
            return i < rows ? field(column, i) : field(column + columns / 2, columns - 1 - i);
        };
        CellLoop loop;
        for (int i = 0; i < columns; ++i) loop[i] = cell(i);
        const OneSidedMeans means = one_sided_means(loop, radius / row_spacing);
        for (int i = 0; i < columns; ++i) cell(i) = (means.before[i] + means.after[i]) / 2;
    }
}

}  // namespace

const RowLatitude& row_latitude(int row) {
    static const auto latitudes = [] {
        std::array<RowLatitude, rows> table{};
        for (int i = 0; i < rows; ++i) {
            const double degrees = 90.0 * (rows - 1 - 2 * i) / rows;
            table[i] = {.degrees = static_cast<float>(degrees),
                        .sine = static_cast<float>(math::sin(math::radians(degrees))),
                        .cosine = static_cast<float>(math::cos(math::radians(degrees)))};
        }
        return table;
    }();
    return latitudes[row];
}

ClimateField blurred_field(ClimateField field, float radius) {
    // A single pass of this separable filter would leave a cross around each peak.
    for (int pass = 0; pass < 2; ++pass) {
        blur_meridians(field, radius / 2);
        blur_rows(field, radius / 2);
    }
    return field;
}

ClimateField east_minus_west(const ClimateField& field, float radius) {
    ClimateField difference(columns, rows);
    for (int row = 0; row < rows; ++row) {
        const OneSidedMeans means = one_sided_means_in_row(field, row, radius);
        for (int i = 0; i < columns; ++i) difference(i, row) = means.after[i] - means.before[i];
    }
    return difference;
}

VectorField gradient(const ClimateField& field) {
    return tabulate_cells([&](int column, int row) {
        const int opposite = (column + columns / 2) % columns;
        const float east = field((column + 1) % columns, row);
        const float west = field((column + columns - 1) % columns, row);
        const float north = row > 0 ? field(column, row - 1) : field(opposite, row);
        const float south = row < rows - 1 ? field(column, row + 1) : field(opposite, row);
        return glm::vec2((east - west) / row_latitude(row).cosine, north - south) / (2 * row_spacing);
    });
}

float global_mean(const ClimateField& field) {
    double total = 0;
    double area = 0;
    for (int row = 0; row < rows; ++row) {
        const double weight = row_latitude(row).cosine;
        for (const float value : field.row(row)) total += weight * value;
        area += weight * columns;
    }
    return static_cast<float>(total / area);
}

}  // namespace tafoni::planet::climate
