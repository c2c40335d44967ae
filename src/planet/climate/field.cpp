#include "planet/climate/field.h"

#include <array>

namespace tafoni::planet::climate {
namespace {

/// A closed line of cells: a row, or a column joined over both poles to the one opposite.
using Ring = std::array<float, columns>;

/// Means of what lies before and after each cell.
struct Sides {
    Ring before;
    Ring after;
};

/// Weights fall geometrically, with a mean distance of `reach` cells.
Sides sides_of(const Ring& ring, float reach) {
    const double uptake = 1 / (1.0 + reach);
    const double kept = 1 - uptake;
    double before = 0;
    double after = 0;
    double weight = 0;
    const auto step = [&](int i) {
        before = kept * before + uptake * ring[i];
        after = kept * after + uptake * ring[columns - 1 - i];
    };
    // One lap, normalised, equals endless laps, so the second lap starts without a seam.
    for (int i = 0; i < columns; ++i) {
        step(i);
        weight = kept * weight + uptake;
    }
    before /= weight;
    after /= weight;

    Sides sides;
    for (int i = 0; i < columns; ++i) {
        step(i);
        sides.before[i] = static_cast<float>(before);
        sides.after[columns - 1 - i] = static_cast<float>(after);
    }
    return sides;
}

Sides sides_in_row(const Field& field, int row, float reach) {
    Ring ring;
    std::copy_n(&field(0, row), columns, ring.begin());
    return sides_of(ring, reach / (row_spacing * parallel(row).cosine));
}

void blur_rows(Field& field, float reach) {
    for (int row = 0; row < rows; ++row) {
        const Sides sides = sides_in_row(field, row, reach);
        for (int i = 0; i < columns; ++i) field(i, row) = (sides.before[i] + sides.after[i]) / 2;
    }
}

void blur_meridians(Field& field, float reach) {
    for (int column = 0; column < columns / 2; ++column) {
        const auto cell = [&](int i) -> float& {
            return i < rows ? field(column, i) : field(column + columns / 2, columns - 1 - i);
        };
        Ring ring;
        for (int i = 0; i < columns; ++i) ring[i] = cell(i);
        const Sides sides = sides_of(ring, reach / row_spacing);
        for (int i = 0; i < columns; ++i) cell(i) = (sides.before[i] + sides.after[i]) / 2;
    }
}

}  // namespace

const Parallel& parallel(int row) {
    static const auto parallels = [] {
        std::array<Parallel, rows> table{};
        for (int i = 0; i < rows; ++i) {
            const double degrees = 90.0 * (rows - 1 - 2 * i) / rows;
            table[i] = {.degrees = static_cast<float>(degrees),
                        .sine = static_cast<float>(math::sin(math::radians(degrees))),
                        .cosine = static_cast<float>(math::cos(math::radians(degrees)))};
        }
        return table;
    }();
    return parallels[row];
}

Field blurred(Field field, float radius) {
    // A single round would leave a cross around each peak.
    for (int round = 0; round < 2; ++round) {
        blur_meridians(field, radius / 2);
        blur_rows(field, radius / 2);
    }
    return field;
}

Field east_less_west(const Field& field, float reach) {
    Field difference(columns, rows);
    for (int row = 0; row < rows; ++row) {
        const Sides sides = sides_in_row(field, row, reach);
        for (int i = 0; i < columns; ++i) difference(i, row) = sides.after[i] - sides.before[i];
    }
    return difference;
}

Vectors gradient(const Field& field) {
    return tabulate([&](int column, int row) {
        const int opposite = (column + columns / 2) % columns;
        const float east = field((column + 1) % columns, row);
        const float west = field((column + columns - 1) % columns, row);
        const float north = row > 0 ? field(column, row - 1) : field(opposite, row);
        const float south = row < rows - 1 ? field(column, row + 1) : field(opposite, row);
        return glm::vec2((east - west) / parallel(row).cosine, north - south) / (2 * row_spacing);
    });
}

float global_mean(const Field& field) {
    double total = 0;
    double area = 0;
    for (int row = 0; row < rows; ++row) {
        const double weight = parallel(row).cosine;
        for (const float value : field.row(row)) total += weight * value;
        area += weight * columns;
    }
    return static_cast<float>(total / area);
}

}  // namespace tafoni::planet::climate
