// Each function reduces its argument to a small interval, then sums a Taylor series by Horner's rule. The
// reduction subtracts k * ln 2 or k * pi / 2. Those constants are split into a short high part, whose product
// with k is exact, and a low remainder (Cody and Waite).
#include "core/math.h"

#include <cmath>
#include <cstdint>
#include <limits>

namespace tafoni::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;
constexpr double half_pi_high = 0x1.921fb544p0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;

/// 1 + square / 3 + square^2 / 5 + ..., which is atanh(x) / x if `square` is x^2, and atan(x) / x if it is
/// -x^2. For |x| up to 0.2.
double odd_reciprocal_series(double square) {
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n + square * sum;
    return sum;
}

/// sin(x) / x when `first` is 2, and cos(x) when it is 1. For |x| up to pi / 4.
double alternating_factorial_series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) sum = 1 - x * x * sum * (1.0 / (n * (n + 1)));
    return sum;
}

/// sin(x + quarter_turns * pi / 2).
double phase_shifted_sine(double x, int quarter_turns) {
    // From 2^52 on, a double has no fractional bits, so the phase is meaningless.
    if (!(std::abs(x) < 0x1p52)) return not_a_number;
    const double nearest_quarter = std::floor(x * (2 / pi) + 0.5);
    const double reduced = (x - nearest_quarter * half_pi_high) - nearest_quarter * half_pi_low;
    // The quadrants 0 to 3 give sin, cos, -sin and -cos of `reduced`.
    const auto quadrant = (static_cast<std::int64_t>(nearest_quarter) + quarter_turns) & 3;
    const double magnitude = quadrant & 1 ? alternating_factorial_series(reduced, 1)
                                          : reduced * alternating_factorial_series(reduced, 2);
    return quadrant & 2 ? -magnitude : magnitude;
}

}  // namespace

double exp(double x) {
    if (std::isnan(x)) return x;
    // Beyond these limits, a double overflows or underflows.
    if (x > 710) return infinity;
    if (x < -746) return 0;
    // exp(x) = 2^exponent2 * exp(reduced), with |reduced| <= ln(2) / 2.
    const double exponent2 = std::floor(x * std::numbers::log2e + 0.5);
    const double reduced = (x - exponent2 * ln2_high) - exponent2 * ln2_low;
    double sum = 1;
    for (int n = 14; n >= 1; --n) sum = 1 + reduced * sum * (1.0 / n);
    return std::ldexp(sum, static_cast<int>(exponent2));
}

double log(double x) {
    if (x == 0) return -infinity;
    if (!(x > 0)) return not_a_number;
    if (x == infinity) return x;
    int exponent2 = 0;
    double fraction = std::frexp(x, &exponent2);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --exponent2;
    }
    // log(f) = 2 atanh((f - 1) / (f + 1)).
    const double ratio = (fraction - 1) / (fraction + 1);
    return exponent2 * ln2_high + (2 * ratio * odd_reciprocal_series(ratio * ratio) + exponent2 * ln2_low);
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    return exp(exponent * log(base));
}

double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    const double guess = std::copysign(exp(log(std::abs(x)) / 3), x);
    return guess - (guess - x / (guess * guess)) / 3;  // One step of Newton's method.
}

double sin(double x) {
    return phase_shifted_sine(x, 0);
}

double cos(double x) {
    return phase_shifted_sine(x, 1);
}

double tan(double x) {
    return sin(x) / cos(x);
}

double atan(double x) {
    if (std::abs(x) > 1) return std::copysign(pi / 2, x) - atan(1 / x);
    // tan(a / 2) = tan(a) / (1 + sqrt(1 + tan(a)^2)). Halving twice brings the tangent under 0.2.
    for (int i = 0; i < 2; ++i) x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * odd_reciprocal_series(-x * x);
}

double atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const double angle = atan(y / x);
    return std::signbit(x) ? angle + std::copysign(pi, y) : angle;
}

double asin(double x) {
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double acos(double x) {
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

}  // namespace tafoni::math
