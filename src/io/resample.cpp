#include "io/resample.h"

#include "asset/bands.h"
#include "io/dem.h"
#include "io/input_file.h"

#include <cassert>
#include <cmath>

namespace tafoni::io {
namespace {

/// Catmull-Rom interpolation at `position` among `count` samples. At the ends, the slope is one-sided.
template <class Sample>
float catmull_rom(double position, int count, const Sample& sample) {
    const int index = std::min(static_cast<int>(position), count - 2);
    const double t = position - index;
    const double from = sample(index);
    const double to = sample(index + 1);
    const double rise = to - from;
    const double from_slope = index > 0 ? (to - sample(index - 1)) / 2 : rise;
    const double to_slope = index + 2 < count ? (sample(index + 2) - from) / 2 : rise;
    // The coefficients of t^2 and t^3 in the cubic Hermite polynomial.
    const double c2 = 3 * rise - 2 * from_slope - to_slope;
    const double c3 = from_slope + to_slope - 2 * rise;
    return static_cast<float>(from + t * (from_slope + t * (c2 + t * c3)));
}

/// The number of samples after upsampling `count` samples by the factor `stretch`.
double upsampled_count(int count, double stretch) {
    constexpr double rounding = 1e-6;
    return std::floor((count - 1) * stretch + rounding) + 1;
}

Extent<double> upsampled_size(Extent<double> cell, Extent<int> samples) {
    const double spacing = std::min(cell.width, cell.height);
    return {upsampled_count(samples.width, cell.width / spacing),
            upsampled_count(samples.height, cell.height / spacing)};
}

}  // namespace

bool has_square_cells(Extent<double> cell, Extent<int> samples) {
    constexpr double tolerance = 0.01;
    return std::abs(cell.width - cell.height) * (samples.height - 1) <= tolerance * cell.width;
}

void check_resampled_size(Extent<double> cell, Extent<int> samples) {
    const Extent<double> size = upsampled_size(cell, samples);
    if (has_square_cells(cell, samples) || size.width * size.height <= max_dem_side * max_dem_side) return;
    reject(
        "Its cells of {0:.6g} x {1:.6g} m, made square, would be over the limit of {2} x {2} samples. "
        "Crop it, or give the spacing with --cell.",
        cell.width, cell.height, max_dem_side);
}

Grid<float> with_rows_shifted(const Grid<float>& heights, double first_shift, double skew, ReadState& state) {
    assert(heights.width() >= 2 && first_shift >= 0);
    const int width = heights.width();
    Grid<float> shifted = allocate_grid(width + std::floor(std::abs(skew) * (heights.height() - 1) + 0.5),
                                        heights.height(), state);
    parallel_for_samples(state.context, shifted, [&](int column, int row) {
        const double position = column - (first_shift + row * skew);
        const bool is_inside = position >= 0 && position <= width - 1;
        shifted(column, row) =
            is_inside ? catmull_rom(position, width, [&](int i) { return heights(i, row); }) : no_data;
    });
    return shifted;
}

Heightfield with_square_cells(const Grid<float>& heights, Extent<double> cell, ReadState& state) {
    assert(heights.width() >= 2 && heights.height() >= 2);
    const double spacing = std::min(cell.width, cell.height);
    // The new spacing, in old samples along the longer side.
    const double step = spacing / std::max(cell.width, cell.height);
    const bool are_cells_wide = cell.width > cell.height;
    const Extent<double> size = upsampled_size(cell, {heights.width(), heights.height()});
    Grid<float> square = allocate_grid(size.width, size.height, state);
    parallel_for_samples(state.context, square, [&](int column, int row) {
        square(column, row) =
            are_cells_wide
                ? catmull_rom(column * step, heights.width(), [&](int i) { return heights(i, row); })
                : catmull_rom(row * step, heights.height(), [&](int i) { return heights(column, i); });
    });
    return {std::move(square), {.spacing = spacing}};
}

}  // namespace tafoni::io
