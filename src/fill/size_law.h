// The power law of shape sizes in fractal space filling (Shier and Bourke, 2013).
#pragma once

#include <cassert>

namespace tafoni::fill {

/// The Hurwitz zeta function: the sum of (start + k)^-exponent over all k from 0.
double hurwitz_zeta(double exponent, double start);

/// Shape i takes the fraction (i + N)^-c / zeta(c, N) of the container, so that all shapes together fill it.
/// c is the exponent, and N the first index. The container's measure is its length, area or volume.
class SizeLaw {
public:
    SizeLaw(int dimensions, double container_measure, double exponent, double first_index);

    [[nodiscard]] double exponent() const { return exponent_; }
    [[nodiscard]] double first_index() const { return first_index_; }

    /// The side of the segment, square or cube that has the length, area or volume of shape `index`.
    [[nodiscard]] double side(double index) const;

    /// The inverse of `side`.
    [[nodiscard]] double index_at(double side) const;

    /// The fraction of the container that the first `count` shapes fill.
    [[nodiscard]] double coverage(double count) const;

private:
    double exponent_;
    double first_index_;
    double zeta_;           ///< zeta(c, N).
    double side_exponent_;  ///< -c / dimensions.
    /// The side at which i + N is 1.
    double unit_side_;
};

/// Bisects for the smallest x in [low, high] at which `predicate` is true, or returns `high` if there is
/// none. Once true, the predicate must stay true as x grows.
template <class Predicate>
double bisect_first_true(double low, double high, const Predicate& predicate) {
    assert(low <= high);
    if (predicate(low)) return low;
    for (double middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2)
        (predicate(middle) ? high : low) = middle;
    return high;
}

}  // namespace tafoni::fill
