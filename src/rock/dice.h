#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/random.h>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace tafoni::rock {

/// Draws from a stream in order. C++ leaves the order of operands and arguments open, so throw more than
/// once in an expression only within braces.
class Dice {
public:
    explicit Dice(const Random& random) : random_(random) {}

    std::uint64_t bits() { return random_.bits(thrown_++); }
    /// From 0 to `count` - 1.
    std::uint32_t below(std::size_t count) { return (bits() >> 32) * count >> 32; }
    double uniform() { return random_.uniform(thrown_++); }
    double between(double low, double high) { return low + (high - low) * uniform(); }
    double within(const Range& range) { return between(range.low, range.high); }
    bool chance(double share) { return uniform() < share; }

    /// Of unit length.
    glm::dvec3 direction();
    /// A unit vector, moved by `amount` times a random one, and of unit length again.
    glm::dvec3 tilted(const glm::dvec3& direction, double amount);
    glm::dmat3 rotation();

private:
    Random random_;
    std::int64_t thrown_ = 0;
};

}  // namespace tafoni::rock
