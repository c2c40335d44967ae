// Piecewise-linear curves over a logarithmic length scale, for tuned quantities.
#pragma once

#include "core/math.h"

#include <array>
#include <cstddef>

namespace tafoni {

/// A control point of a curve.
struct CurvePoint {
    double scale;  ///< A length, above 0.
    double value;
};

/// A function of length, interpolated linearly in log(length) between the knots and constant beyond the first
/// and last. The knots must be in increasing order of `scale`.
template <std::size_t N>
class Curve {
public:
    constexpr Curve(const CurvePoint (&knots)[N]) : knots_(std::to_array(knots)) {}

    double operator()(double scale) const {
        if (scale <= knots_.front().scale) return knots_.front().value;
        for (std::size_t i = 1; i < N; ++i) {
            const CurvePoint& from = knots_[i - 1];
            const CurvePoint& to = knots_[i];
            if (scale >= to.scale) continue;
            return math::mix(from.value, to.value,
                             math::log(scale / from.scale) / math::log(to.scale / from.scale));
        }
        return knots_.back().value;
    }

private:
    std::array<CurvePoint, N> knots_;
};

}  // namespace tafoni
