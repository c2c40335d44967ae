#include "io/resample.h"

#include "asset/bands.h"
#include "io/input_file.h"
#include "io/survey.h"

#include <cmath>

namespace tafoni::io {
namespace {

/// The cubic through the four of `count` samples around `position`. Past the ends the ground runs straight
/// on.
template <class Sample>
float interpolate(double position, int count, const Sample& sample) {
    const int index = std::min(static_cast<int>(position), count - 2);
    const double t = position - index;
    const double from = sample(index);
    const double to = sample(index + 1);
    const double rise = to - from;
    const double from_slope = index > 0 ? (to - sample(index - 1)) / 2 : rise;
    const double to_slope = index + 2 < count ? (sample(index + 2) - from) / 2 : rise;
    const double square = 3 * rise - 2 * from_slope - to_slope;
    const double cube = from_slope + to_slope - 2 * rise;
    return static_cast<float>(from + t * (from_slope + t * (square + t * cube)));
}

/// The samples that fit in the length of `count` samples `stretch` times as far apart.
double refined_count(int count, double stretch) {
    constexpr double rounding = 1e-6;
    return std::floor((count - 1) * stretch + rounding) + 1;
}

Extent<double> refined_size(Extent<double> cell, Extent<int> samples) {
    const double spacing = std::min(cell.width, cell.height);
    return {refined_count(samples.width, cell.width / spacing),
            refined_count(samples.height, cell.height / spacing)};
}

}  // namespace

bool is_square(Extent<double> cell, Extent<int> samples) {
    constexpr double tolerance = 0.01;
    return std::abs(cell.width - cell.height) * (samples.height - 1) <= tolerance * cell.width;
}

void check_squarable(Extent<double> cell, Extent<int> samples) {
    const Extent<double> size = refined_size(cell, samples);
    if (is_square(cell, samples) || size.width * size.height <= largest_square * largest_square) return;
    reject(
        "Its cells of {0:.6g} x {1:.6g} m, made square, would be over the limit of {2} x {2} samples. "
        "Crop it, or give the spacing with --cell.",
        cell.width, cell.height, largest_square);
}

Grid<float> with_rows_shifted(const Grid<float>& heights, double first_shift, double skew, Intake& intake) {
    const int width = heights.width();
    Grid<float> shifted = claimed_grid(width + std::floor(std::abs(skew) * (heights.height() - 1) + 0.5),
                                       heights.height(), intake);
    parallel_for_samples(intake.context, shifted, [&](int column, int row) {
        const double position = column - (first_shift + row * skew);
        const bool is_inside = position >= 0 && position <= width - 1;
        shifted(column, row) =
            is_inside ? interpolate(position, width, [&](int i) { return heights(i, row); }) : no_data;
    });
    return shifted;
}

Heightfield with_square_cells(const Grid<float>& heights, Extent<double> cell, Intake& intake) {
    const double spacing = std::min(cell.width, cell.height);
    const double step = spacing / std::max(cell.width, cell.height);
    const bool wide = cell.width > cell.height;
    const Extent<double> size = refined_size(cell, {heights.width(), heights.height()});
    Grid<float> square = claimed_grid(size.width, size.height, intake);
    parallel_for_samples(intake.context, square, [&](int column, int row) {
        square(column, row) =
            wide ? interpolate(column * step, heights.width(), [&](int i) { return heights(i, row); })
                 : interpolate(row * step, heights.height(), [&](int i) { return heights(column, i); });
    });
    return {std::move(square), {.spacing = spacing}};
}

}  // namespace tafoni::io
