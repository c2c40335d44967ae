// Sequential random numbers for painting, in single precision.
#pragma once

#include <tafoni/core/random.h>

#include "core/vector_math.h"

#include <cstdint>

namespace tafoni::fill::ground {

/// Returns successive values of a `Random`. Two calls in one expression are reproducible only within a braced
/// initialiser.
class FloatStream {
public:
    explicit FloatStream(const Random& random) : random_(random) {}

    /// Uniform in [0, 1).
    float uniform() { return static_cast<float>(random_.bits(counter_++) >> 40) * 0x1p-24F; }
    float between(float low, float high) { return low + (high - low) * uniform(); }
    /// Uniform from -`limit` to `limit`.
    float within(float limit) { return between(-limit, limit); }
    bool bernoulli(float probability) { return uniform() < probability; }

    /// Uniform in the unit disc, and never at its centre.
    glm::vec2 in_disc() {
        for (;;) {
            const glm::vec2 point = {within(1), within(1)};
            const float squared_length = math::dot(point, point);
            if (squared_length < 1 && squared_length > 1e-6F) return point;
        }
    }
    glm::vec2 direction() { return math::normalize(in_disc()); }

private:
    Random random_;
    std::int64_t counter_ = 0;
};

}  // namespace tafoni::fill::ground
