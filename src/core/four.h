// Arithmetic that reads alike for one float and for four at once, and gives the same bits. It is for long
// formulas that are also needed one value at a time. Kernels use Highway, and wider vectors.
#pragma once

namespace tafoni::four {

/// A float beside it in an expression stands for four.
using Floats = float __attribute__((vector_size(16)));

template <class Real>
constexpr Real spread(auto value) {
    return value - Real{};
}

constexpr auto min(auto a, auto b) {
    using Real = decltype(a + b);
    return spread<Real>(b) < spread<Real>(a) ? spread<Real>(b) : spread<Real>(a);
}

constexpr auto max(auto a, auto b) {
    using Real = decltype(a + b);
    return spread<Real>(a) < spread<Real>(b) ? spread<Real>(b) : spread<Real>(a);
}

constexpr auto mix(auto from, auto to, auto share) {
    return from + (to - from) * share;
}

/// As `math::smoothstep`, but the division folds away where the ends are constants.
constexpr auto ramp(auto from, auto to, auto x) {
    const auto t = min(max((x - from) * (1.0F / (to - from)), 0.0F), 1.0F);
    return t * t * (3 - 2 * t);
}

}  // namespace tafoni::four
