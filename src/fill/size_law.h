#pragma once

namespace tafoni::fill {

/// The sum of (start + k)^-exponent over all k from 0, for an exponent above 1 and a positive start.
double hurwitz_zeta(double exponent, double start);

/// Shape i takes the share (i + N)^-c / zeta(c, N) of the container, so that all of them together fill it.
class SizeLaw {
public:
    SizeLaw(int dimensions, double container_measure, double exponent, double first_index);

    [[nodiscard]] double exponent() const { return exponent_; }
    [[nodiscard]] double first_index() const { return first_index_; }

    /// The side of the segment, square or cube that has the measure of shape `index`.
    [[nodiscard]] double side(double index) const;

    /// The inverse of `side`.
    [[nodiscard]] double index_at(double side) const;

    /// The share that the first `count` shapes fill.
    [[nodiscard]] double coverage(double count) const;

private:
    double exponent_;
    double first_index_;
    double zeta_;
    double side_exponent_;
    /// The side at which i + N is 1.
    double unit_side_;
};

/// The least x from `low` to `high` at which `holds`, which must go on holding, does. `high` if it never
/// does.
template <class Predicate>
double least_where(double low, double high, const Predicate& holds) {
    if (holds(low)) return low;
    for (double middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2)
        (holds(middle) ? high : low) = middle;
    return high;
}

}  // namespace tafoni::fill
