#include "terrain/elevation_checks.h"

#include "asset/bands.h"
#include "core/fail.h"

#include <cmath>

namespace tafoni::terrain {
namespace {

/// The cell sizes in metres that any input may have.
constexpr Range input_cell_sizes = {0.01, 100000};
/// A height beyond this is a no-data marker that was not declared.
constexpr float max_input_height = 1e6;

}  // namespace

void check_elevation(const ElevationInput& input, const Context& context) {
    if (!input.value) {
        if (input.file.path.empty()) return;
        fail(ErrorKind::bad_value,
             "The elevation file '{}' has not been read. Call read_inputs, or put its heights in "
             "elevation.value.",
             input.file.path);
    }
    const auto& [heights, place] = *input.value;
    if (heights.width() < 2 || heights.height() < 2) {
        fail(ErrorKind::bad_input, "The elevation grid is {} x {}. It needs at least 2 x 2 nodes.",
             heights.width(), heights.height());
    }
    if (!(place.spacing >= input_cell_sizes.low && place.spacing <= input_cell_sizes.high)) {
        fail(ErrorKind::bad_input, "The elevation grid's cells are {} m. Give a --cell from {} to {} m.",
             place.spacing, input_cell_sizes.low, input_cell_sizes.high);
    }
    const float* bad_height =
        find_sample(context, heights, [](float height) { return !(std::abs(height) <= max_input_height); });
    if (bad_height) {
        const auto index = bad_height - heights.begin();
        fail(ErrorKind::bad_input,
             "The elevation grid holds {} at column {}, row {}. Fill that node, or declare the value as "
             "no-data.",
             *bad_height, index % heights.width(), index / heights.width());
    }
}

void check_patches(std::span<const Landmark> landmarks, const Context& context) {
    for (const Landmark& landmark : landmarks) check_elevation(landmark.patch, context);
}

}  // namespace tafoni::terrain
