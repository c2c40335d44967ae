// Completes a *window* (a regular grid of terrain samples) that the user has only partly specified, and
// coarsens a window over the same ground. The DEM is the user's optional elevation grid.
#include <tafoni/terrain/layers.h>
#include <tafoni/terrain/terrain.h>

#include "core/fail.h"
#include "platform/float_mode.h"
#include "terrain/places.h"
#include "terrain/scenic.h"
#include "terrain/world.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

namespace tafoni {
namespace {

/// The default window when there is no DEM: about 33 km a side, like the view from a summit.
constexpr int default_window_samples = 1025;
constexpr double default_window_spacing = 32;
/// When only a size is given, the chosen spacing gives at most this many cells a side.
constexpr double max_chosen_cells = 2048;

/// A kind of place is sought within this many metres of the origin.
constexpr double place_reach = 200000;

/// A window's dimensions. Any two determine the third.
struct WindowDimensions {
    std::optional<Extent<int>> samples;
    std::optional<double> spacing;       ///< Metres between samples.
    std::optional<Extent<double>> size;  ///< Metres from the first sample to the last.
};

/// The finest node spacing among the terrain's levels of detail at which `size` spans at most
/// `max_chosen_cells` cells.
double spacing_for(const terrain::LatticeLevels& lattice, const Extent<double>& size) {
    const double min_spacing =
        std::max(std::max(size.width, size.height) / max_chosen_cells, window_spacings.low);
    const double spacing = lattice.spacing(lattice.level_for(min_spacing));
    return spacing * (1 + terrain::length_tolerance) < min_spacing ? 2 * spacing : spacing;
}

/// Fills in defaults that make the window cover the whole DEM.
WindowDimensions dimensions_over_dem(const terrain::LatticeLevels& lattice, const Heightfield& dem,
                                     WindowDimensions dimensions) {
    const double cell = dem.place.spacing;
    const Extent<double> whole = {(dem.heights.width() - 1) * cell, (dem.heights.height() - 1) * cell};
    if (dimensions.samples && !dimensions.spacing && !dimensions.size) {
        dimensions.spacing = std::max(whole.width / (dimensions.samples->width - 1),
                                      whole.height / (dimensions.samples->height - 1));
    } else if (!dimensions.samples && !dimensions.size) {
        dimensions.size = whole;
        // However large the DEM, the default spacing drops none of its nodes.
        if (!dimensions.spacing) dimensions.spacing = std::min(spacing_for(lattice, whole), cell);
    }
    return dimensions;
}

/// Fills in defaults until two of the three dimensions are known.
WindowDimensions completed_dimensions(const Terrain::World& world, const WindowParams& requested) {
    WindowDimensions dimensions = {requested.samples, requested.spacing, requested.size};
    if (const auto& dem = world.params.elevation.value)
        dimensions = dimensions_over_dem(world.lattice, *dem, dimensions);
    if (!dimensions.size && !dimensions.samples) dimensions.samples = Extent<int>{default_window_samples};
    if (!dimensions.size && !dimensions.spacing)
        dimensions.spacing = world.lattice.spacing(world.lattice.level_for(
            std::numbers::sqrt2 * default_window_spacing * terrain::landform_scale(world.params)));
    if (!dimensions.samples && !dimensions.spacing)
        dimensions.spacing = spacing_for(world.lattice, *dimensions.size);
    assert(dimensions.size ? dimensions.samples || dimensions.spacing
                           : dimensions.samples && dimensions.spacing);
    return dimensions;
}

double spacing_from(const Extent<int>& samples, const Extent<double>& size) {
    const double spacing_x = size.width / (samples.width - 1);
    const double spacing_z = size.height / (samples.height - 1);
    if (std::abs(spacing_x - spacing_z) > spacing_x * terrain::length_tolerance) {
        fail(
            ErrorKind::bad_value,
            "{} x {} samples over {} x {} m would make oblong cells. Give --spacing in place of one of them.",
            samples.width, samples.height, size.width, size.height);
    }
    return spacing_x;
}

Extent<int> samples_from(double spacing, const Extent<double>& size) {
    const auto count = [&](double length) { return std::max(std::floor(length / spacing + 1e-6), 1.0) + 1; };
    if (std::max(count(size.width), count(size.height)) > most_window_samples) {
        fail(ErrorKind::bad_value,
             "{} x {} m at a spacing of {} m is {:.0f} x {:.0f} samples, and the limit is {} a side. Use a "
             "smaller --size, or a --spacing of {:.3g} m or more.",
             size.width, size.height, spacing, count(size.width), count(size.height), most_window_samples,
             // The 0.5% keeps the suggestion large enough after rounding to three digits.
             1.005 * std::max(size.width, size.height) / (most_window_samples - 1));
    }
    return {static_cast<int>(count(size.width)), static_cast<int>(count(size.height))};
}

}  // namespace

Window Terrain::choose_window(const WindowParams& requested) const {
    const StandardFloatMode mode;
    validate(requested);
    const WindowDimensions dimensions = completed_dimensions(*world_, requested);
    const double spacing =
        dimensions.spacing ? *dimensions.spacing : spacing_from(*dimensions.samples, *dimensions.size);
    if (spacing < window_spacings.low || spacing > window_spacings.high) {
        fail(ErrorKind::bad_value,
             "That window's samples would be {} m apart. Change --size or --samples to get {} to {} m.",
             spacing, window_spacings.low, window_spacings.high);
    }
    const Extent<int> samples =
        dimensions.samples ? *dimensions.samples : samples_from(spacing, *dimensions.size);

    Window window = {requested.origin.value_or(glm::dvec2(0)), spacing, samples.width, samples.height};
    if (requested.origin || params().elevation.value) return window;
    if (requested.place != PlaceKind::scenic) {
        window.origin = terrain::place_origin(*this, window, requested.place, place_reach * params().scale);
    } else {
        window.origin = terrain::scenic_origin(*world_, window);
    }
    return window;
}

Window coarsened(const Window& window, std::size_t max_samples) {
    Window coarse = window;
    // Try cells about 2, 4, 8... times as large, until the samples are few enough.
    for (int factor = 2;
         static_cast<std::size_t>(coarse.width) * coarse.height > std::max<std::size_t>(max_samples, 4);
         factor *= 2) {
        // The longer side keeps its length exactly, and the shorter to within half a cell.
        const int longer = std::max(window.width, window.height) - 1;
        const double spacing_factor =
            static_cast<double>(longer) / std::max((longer + factor / 2) / factor, 1);
        const auto samples = [spacing_factor](int count) {
            return std::max(static_cast<int>(std::lround((count - 1) / spacing_factor)), 1) + 1;
        };
        coarse = {window.origin, window.spacing * spacing_factor, samples(window.width),
                  samples(window.height)};
    }
    return coarse;
}

}  // namespace tafoni
