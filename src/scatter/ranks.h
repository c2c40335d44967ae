// A size law, cut into the narrow classes that are sown one after the other.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/random.h>

#include <array>
#include <span>
#include <vector>

namespace tafoni::scatter {

/// Discs or balls, of which `density` x (d / `reference`)^-`slope` in each square or cubic metre have a
/// diameter above d. Those outside `diameters` are left out.
struct SizeLaw {
    int dimensions = 2;
    Range diameters;
    double slope = 2;
    double density = 0;
    double reference = 1;
    /// None below this diameter is even drawn. Those between it and `diameters` take room, unseen.
    double floor = 0;

    [[nodiscard]] double count_above(double diameter) const;
};

/// One layer's share of one size class, or a part of that. Nothing in it depends on the law's smallest
/// size, so it may reach below that.
struct Rank {
    int layer = 0;
    /// Classes span half an octave each, and number 0 begins at a diameter of 1 m.
    int size_class = 0;
    /// The radii that split its count into equal parts, from the least to the greatest.
    std::array<double, 9> radii = {};
    /// The share of its candidates that lie below each of those. The larger are drawn more, being lost more.
    std::array<double, 9> chances = {};
    /// In a square or cubic metre: how many the law asks for, and how many there is thought to be room for.
    double asked = 0;
    double reachable = 0;
    /// The logarithm of how many are drawn for each that is kept.
    double log_boost = 0;
    /// The side of its cells, in metres.
    double cell = 1;
    Random random;

    /// Of a candidate, for `chance` from 0 to under 1.
    [[nodiscard]] double radius(double chance) const;
    [[nodiscard]] double median() const { return radii[radii.size() / 2]; }
    [[nodiscard]] double largest() const { return radii.back(); }
    /// The mean area or volume of its discs or balls, were their radii `growth` longer.
    [[nodiscard]] double measure(int dimensions, double growth = 0) const;
};

/// The mean number of candidates in a cell.
inline constexpr double cell_candidates = 12;

/// Largest first.
std::vector<Rank> ranks_of(const SizeLaw& law, int layer, const Random& random);

/// The share of the rank's count that has at least this radius.
double share_above(const Rank& rank, double radius);

/// The share of space that `count` of each rank fill, among those with at least this radius.
double coverage_of(std::span<const Rank> ranks, double Rank::*count, int dimensions, double radius);

}  // namespace tafoni::scatter
