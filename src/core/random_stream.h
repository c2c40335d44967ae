// A sequential random number generator on top of `Random`, which is stateless and hashes a counter.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/random.h>

#include "core/vector_math.h"

#include <glm/vec3.hpp>

#include <cassert>

namespace tafoni {

/// Returns successive values of a `Random`. C++ leaves the evaluation order of operands and arguments
/// unspecified, so two calls in one expression are reproducible only within a braced initialiser.
class RandomStream {
public:
    explicit RandomStream(const Random& random) : random_(random) {}

    std::uint64_t bits() { return random_.bits(counter_++); }
    /// A uniform integer from 0 to `count` - 1.
    std::uint32_t below(std::size_t count) {
        assert(count > 0);
        // Scales 32 random bits, taken as a fraction of 1, by `count`.
        return (bits() >> 32) * count >> 32;
    }
    double uniform() { return random_.uniform(counter_++); }
    double between(double low, double high) { return low + (high - low) * uniform(); }
    double within(const Range& range) { return between(range.low, range.high); }
    bool bernoulli(double probability) { return uniform() < probability; }

    /// A uniformly distributed unit vector.
    glm::dvec3 direction();
    /// Adds `amount` times a random unit vector to the unit vector `direction`, and normalises the sum.
    glm::dvec3 tilted(const glm::dvec3& direction, double amount);
    /// A uniformly distributed rotation.
    glm::dmat3 rotation();

private:
    Random random_;
    std::int64_t counter_ = 0;
};

}  // namespace tafoni
