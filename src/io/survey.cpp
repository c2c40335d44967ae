#include "io/survey.h"

#include "core/math.h"
#include "io/input_file.h"

#include <algorithm>
#include <cmath>

namespace tafoni::io {

Grid<float> claimed_grid(double width, double height) {
    const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
    if (!is_count(width) || !is_count(height)) {
        reject("Its header gives a size of {} x {}, which no grid has. Export it again.", width, height);
    }
    if (width * height > largest_square * largest_square) {
        reject("Its grid of {} x {} samples is over the limit of {} x {}. Crop or coarsen it.", width, height,
               largest_square, largest_square);
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void reverse_rows(Grid<float>& values) {
    for (int row = 0; row < values.height() / 2; ++row)
        std::ranges::swap_ranges(values.row(row), values.row(values.height() - 1 - row));
}

void set_degree_cell(Survey& survey, Extent<double> degrees, double latitude) {
    constexpr double flattening = 1 / 298.257223563;
    constexpr double eccentricity_squared = flattening * (2 - flattening);
    // Over this span, cells at mid-latitudes differ from the middle row's by a few percent.
    constexpr double wide_span = 5;
    if (!(std::abs(latitude) < 90)) {
        reject("It is in degrees, but lies at latitude {}. Correct its georeference.", latitude);
    }

    const double sine = math::sin(math::radians(latitude));
    const double squeeze = 1 - eccentricity_squared * sine * sine;
    const double prime_vertical_radius = equatorial_radius / std::sqrt(squeeze);
    const double parallel_radius = prime_vertical_radius * math::cos(math::radians(latitude));
    const double meridian_radius = prime_vertical_radius * (1 - eccentricity_squared) / squeeze;
    survey.cell = {math::radians(degrees.width) * parallel_radius,
                   math::radians(degrees.height) * meridian_radius};
    survey.cell_note =
        fmt::format("Cells of {:.6g} x {:.6g} degrees are {:.6g} x {:.6g} m at latitude {:.2f}.",
                    degrees.width, degrees.height, survey.cell->width, survey.cell->height, latitude);
    if (const double span = degrees.height * survey.values.height(); span > wide_span) {
        survey.cell_note +=
            fmt::format(" The grid spans {:.0f} degrees of latitude, so widths are true only there.", span);
    }
}

}  // namespace tafoni::io
