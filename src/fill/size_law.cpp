#include "fill/size_law.h"

#include "core/math.h"

#include <array>
#include <cassert>

namespace tafoni::fill {

// The terms fall too slowly to be summed, so all but the first few are taken by the Euler-Maclaurin formula.
double hurwitz_zeta(double exponent, double start) {
    assert(exponent > 1 && start > 0);
    constexpr int summed_terms = 16;
    // B(2k) / (2k)!, with B the Bernoulli numbers.
    constexpr std::array corrections = {1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600, 1.0 / 47900160};
    // With s the exponent and a the tail's start, the tail's sum divided by its first term is
    //
    //     a / (s - 1) + 1 / 2 + sum over k of B(2k) / (2k)! * s (s + 1) ... (s + 2k - 2) / a^(2k - 1).
    const double tail_start = start + summed_terms;
    double tail = tail_start / (exponent - 1) + 0.5;
    double derivative = exponent / tail_start;
    double power = exponent;
    for (const double correction : corrections) {
        tail += correction * derivative;
        derivative *= (power + 1) * (power + 2) / (tail_start * tail_start);
        power += 2;
    }
    double sum = tail * math::pow(tail_start, -exponent);
    for (int k = summed_terms - 1; k >= 0; --k) sum += math::pow(start + k, -exponent);
    return sum;
}

SizeLaw::SizeLaw(int dimensions, double container_measure, double exponent, double first_index)
    : exponent_(exponent),
      first_index_(first_index),
      zeta_(hurwitz_zeta(exponent, first_index)),
      side_exponent_(-exponent / dimensions),
      unit_side_(math::pow(container_measure / zeta_, 1.0 / dimensions)) {}

double SizeLaw::side(double index) const {
    return unit_side_ * math::pow(index + first_index_, side_exponent_);
}

double SizeLaw::index_at(double side) const {
    return math::pow(side / unit_side_, 1 / side_exponent_) - first_index_;
}

double SizeLaw::coverage(double count) const {
    return 1 - hurwitz_zeta(exponent_, first_index_ + count) / zeta_;
}

}  // namespace tafoni::fill
