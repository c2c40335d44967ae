// Chooses windows: one that a user has half described, and a coarser one over the same ground.
#include <tafoni/terrain/layers.h>
#include <tafoni/terrain/terrain.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "terrain/scenic.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>

namespace tafoni {
namespace {

/// With no input and no wishes: about 33 km a side, a view from a summit.
constexpr int usual_samples = 1025;
constexpr double usual_spacing = 32;
/// A spacing that is chosen for a size gives at most this many cells a side.
constexpr double most_chosen_cells = 2048;

/// What is known of a window's shape: always two of the three.
struct Shape {
    std::optional<Extent<int>> samples;
    std::optional<double> spacing;
    std::optional<Extent<double>> size;
};

/// The finest lattice spacing that does not give `size` too many cells.
double spacing_for(const terrain::Lattice& lattice, const Extent<double>& size) {
    const double least = std::max(std::max(size.width, size.height) / most_chosen_cells, window_spacings.low);
    const double spacing = lattice.spacing(lattice.level_for(least));
    return spacing * (1 + terrain::length_tolerance) < least ? 2 * spacing : spacing;
}

Shape shape_over_input(const terrain::Lattice& lattice, const Heightfield& input, Shape shape) {
    const double cell = input.place.spacing;
    const Extent<double> whole = {(input.heights.width() - 1) * cell, (input.heights.height() - 1) * cell};
    if (shape.samples && !shape.spacing && !shape.size) {
        shape.spacing =
            std::max(whole.width / (shape.samples->width - 1), whole.height / (shape.samples->height - 1));
    } else if (!shape.samples && !shape.size) {
        shape.size = whole;
        // However large the input, none of its nodes is dropped unasked.
        if (!shape.spacing) shape.spacing = std::min(spacing_for(lattice, whole), cell);
    }
    return shape;
}

Shape completed_shape(const Terrain::World& world, const WindowParams& wish) {
    Shape shape = {wish.samples, wish.spacing, wish.size};
    if (const auto& input = world.params.elevation.value)
        shape = shape_over_input(world.lattice, *input, shape);
    if (!shape.size && !shape.samples) shape.samples = Extent<int>{usual_samples};
    if (!shape.size && !shape.spacing) shape.spacing = usual_spacing;
    if (!shape.samples && !shape.spacing) shape.spacing = spacing_for(world.lattice, *shape.size);
    return shape;
}

double spacing_from(const Extent<int>& samples, const Extent<double>& size) {
    const double across = size.width / (samples.width - 1);
    const double down = size.height / (samples.height - 1);
    if (std::abs(across - down) > across * terrain::length_tolerance) {
        fail(
            ErrorKind::bad_value,
            "{} x {} samples over {} x {} m would make oblong cells. Give --spacing in place of one of them.",
            samples.width, samples.height, size.width, size.height);
    }
    return across;
}

Extent<int> samples_from(double spacing, const Extent<double>& size) {
    const auto count = [&](double length) { return std::max(std::floor(length / spacing + 1e-6), 1.0) + 1; };
    if (std::max(count(size.width), count(size.height)) > most_window_samples) {
        fail(ErrorKind::bad_value,
             "{} x {} m at a spacing of {} m is {:.0f} x {:.0f} samples, and the limit is {} a side. Use a "
             "smaller --size, or a --spacing of {:.3g} m or more.",
             size.width, size.height, spacing, count(size.width), count(size.height), most_window_samples,
             1.005 * std::max(size.width, size.height) / (most_window_samples - 1));
    }
    return {static_cast<int>(count(size.width)), static_cast<int>(count(size.height))};
}

}  // namespace

Window Terrain::choose_window(const WindowParams& wish) const {
    const StandardFloatMode mode;
    validate(wish);
    const Shape shape = completed_shape(*world_, wish);
    const double spacing = shape.spacing ? *shape.spacing : spacing_from(*shape.samples, *shape.size);
    if (spacing < window_spacings.low || spacing > window_spacings.high) {
        fail(ErrorKind::bad_value,
             "That window's samples would be {} m apart. Change --size or --samples to get {} to {} m.",
             spacing, window_spacings.low, window_spacings.high);
    }
    const Extent<int> samples = shape.samples ? *shape.samples : samples_from(spacing, *shape.size);

    Window window = {wish.origin.value_or(glm::dvec2(0)), spacing, samples.width, samples.height};
    if (!wish.origin && !params().elevation.value) window.origin = terrain::scenic_origin(*world_, window);
    return window;
}

Window coarsened(const Window& window, std::size_t most_samples) {
    Window coarse = window;
    for (int factor = 2;
         static_cast<std::size_t>(coarse.width) * coarse.height > std::max<std::size_t>(most_samples, 4);
         factor *= 2) {
        // The longer side keeps its length exactly, and the shorter to within half a cell.
        const int longer = std::max(window.width, window.height) - 1;
        const double stretch = static_cast<double>(longer) / std::max((longer + factor / 2) / factor, 1);
        const auto samples = [stretch](int count) {
            return std::max(static_cast<int>(std::lround((count - 1) / stretch)), 1) + 1;
        };
        coarse = {window.origin, window.spacing * stretch, samples(window.width), samples(window.height)};
    }
    return coarse;
}

}  // namespace tafoni
