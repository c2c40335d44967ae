// Plans how many stones or asteroids of each size to generate, so that their sizes follow a power law.
//
// Each object is a disc on a surface or a ball in space. A separate sampler (hard_core.h) generates random
// candidates in the cells of a grid, and rejects those that overlap. It works through size classes (narrow
// ranges of diameter), largest first. This file divides the power law into those classes, and gives each one
// enough candidates to make up for its rejections.
//
// Lengths are in metres. A density is a count per square metre in 2D, or per cubic metre in 3D.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/random.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace tafoni::scatter {

/// A size distribution, truncated to `diameters`. The density of objects with a diameter above d is
///   N(>d) = density * (d / reference_diameter)^-exponent.
struct PowerLaw {
    int dimensions = 2;
    Range diameters;
    double exponent = 2;
    double density = 0;
    double reference_diameter = 1;
    /// The smallest candidate to generate. Candidates smaller than `diameters.low` still block others, but
    /// the caller discards them afterwards.
    double min_candidate_diameter = 0;

    /// N(>diameter), without the truncation.
    [[nodiscard]] double count_above(double diameter) const;
};

/// What a class of plants has in place of a range of sizes.
struct Cohort {
    int storey = 0;
    Range ranks;  ///< From 0 for the storey's tallest plant to 1 for its shortest.
    /// The size in metres that its plants count as in a query. A forest has too many trees to show them all
    /// from afar, so it is less than their height for all but the tallest.
    double prominence = 0;
};

/// One pass of the sampler. It normally covers half an octave of diameters (a factor of sqrt 2). A crowded
/// half octave is divided among several classes.
///
/// The limits between classes are fixed, so lowering `PowerLaw::diameters.low` only adds objects. The last
/// class may therefore include diameters below that limit.
struct SizeClass {
    int layer = 0;  ///< The index of the scatter layer (the kind of stone) that the class belongs to.
    /// The half octave that contains the class. It starts at a diameter of 2^(half_octave / 2) metres.
    int half_octave = 0;
    /// Ascending quantiles of the wanted radii: each of the 8 intervals holds 1/8 of the objects.
    std::array<double, 9> radii = {};
    /// The cumulative distribution of the candidates' radii, at each of `radii`. It favours larger radii,
    /// because those are rejected more often.
    std::array<double, 9> cdf = {};
    /// The density that the power law asks for.
    double target_density = 0;
    /// The density that is predicted to remain after the rejections.
    double expected_density = 0;
    /// ln(candidates generated / candidates accepted).
    double log_oversampling = 0;
    /// The side of a grid cell, chosen so that a cell holds `candidates_per_cell` on average.
    double cell_size = 1;
    Random random;  ///< Seeds the class's candidates.
    std::optional<Cohort> cohort;

    /// A candidate's radius, by inverting `cdf` at a uniform random `u` in [0, 1).
    [[nodiscard]] double radius(double u) const;
    [[nodiscard]] double median_radius() const { return radii[radii.size() / 2]; }
    [[nodiscard]] double max_radius() const { return radii.back(); }
    /// The mean area or volume of the discs or balls, with `growth` added to every radius.
    [[nodiscard]] double mean_measure(int dimensions, double growth = 0) const;
};

/// The mean number of candidates in a cell of a class's grid.
inline constexpr double candidates_per_cell = 12;

/// Divides the distribution into size classes, largest first, and labels each with `layer`.
std::vector<SizeClass> make_size_classes(const PowerLaw& law, int layer, const Random& random);

/// Appends classes like `blank` for discs of one radius and this density, among those of `classes`.
void add_equal_discs(SizeClass blank, double radius, double density, std::vector<SizeClass>& classes);

/// The fraction of the class's objects that have at least this radius.
double fraction_above(const SizeClass& size_class, double radius);

/// The fraction of all area or volume that objects of at least this radius cover. `density` is
/// `&SizeClass::target_density` or `&SizeClass::expected_density`.
double coverage_of(std::span<const SizeClass> classes, double SizeClass::*density, int dimensions,
                   double radius);

}  // namespace tafoni::scatter
