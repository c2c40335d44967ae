// Elementary functions built from + - * / and sqrt, which IEEE 754 fixes to the bit. The C library's differ
// between systems, so generators use these. Errors are a few units in the last place.
#pragma once

#include <algorithm>
#include <numbers>

namespace tafoni::math {

inline constexpr double pi = std::numbers::pi;

double exp(double x);
double log(double x);
/// For base >= 0. The relative error is about |exponent * log(base)| units in the last place.
double pow(double base, double exponent);
double cbrt(double x);

/// Angles are in radians. Results are accurate for |x| up to about a million.
double sin(double x);
double cos(double x);
double tan(double x);

double atan(double x);
double atan2(double y, double x);
double asin(double x);
double acos(double x);

constexpr double radians(double degrees) {
    return degrees * (pi / 180);
}

/// Linear interpolation. Unlike std::lerp, it uses the same formula with every standard library.
template <class T, class Fraction>
constexpr T mix(T from, T to, Fraction t) {
    return from + (to - from) * t;
}

/// std::min, std::max and std::clamp, by value: choices between references keep a loop from being vectorised.
template <class T>
constexpr T min(T a, T b) {
    return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
    return a < b ? b : a;
}
template <class T>
constexpr T clamp(T x, T low, T high) {
    return math::min(math::max(x, low), high);
}

/// 0 at `from`, 1 at `to`, with zero slope at both. Either may be the larger.
template <class T>
constexpr T smoothstep(T from, T to, T x) {
    const T t = math::clamp((x - from) / (to - from), T{0}, T{1});
    return t * t * (3 - 2 * t);
}

}  // namespace tafoni::math
