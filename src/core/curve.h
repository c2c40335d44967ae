#pragma once

#include "core/math.h"

#include <array>
#include <cstddef>

namespace tafoni {

struct Knot {
    double scale;
    double value;
};

/// A tuned quantity that depends on a length: linear in the length's logarithm between knots, which rise in
/// scale, and constant beyond them.
template <std::size_t N>
class Curve {
public:
    constexpr Curve(const Knot (&knots)[N]) : knots_(std::to_array(knots)) {}

    double operator()(double scale) const {
        if (scale <= knots_.front().scale) return knots_.front().value;
        for (std::size_t i = 1; i < N; ++i) {
            const Knot& from = knots_[i - 1];
            const Knot& to = knots_[i];
            if (scale >= to.scale) continue;
            return math::mix(from.value, to.value,
                             math::log(scale / from.scale) / math::log(to.scale / from.scale));
        }
        return knots_.back().value;
    }

private:
    std::array<Knot, N> knots_;
};

}  // namespace tafoni
