// Seeds, and counter-based random numbers.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace tafoni {

/// A 64-bit number or any word. "42" and 42 are the same seed.
class Seed {
public:
    template <std::integral Integer>
    Seed(Integer number) : Seed(std::to_string(number)) {}
    Seed(const char* text) : Seed(std::string(text)) {}
    Seed(std::string text);

    [[nodiscard]] std::uint64_t value() const { return value_; }
    /// The seed as it was given.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::uint64_t value_;
};

/// A stateless random generator. Each value is a hash of the seed, the labels passed to `fork`, and an index
/// or grid point. Values can therefore be sampled in any order, and adding a stream does not change the
/// others.
class Random {
public:
    // The seed is mixed once more than an index is. Otherwise swapping a seed and an index would give the
    // same bits.
    explicit Random(const Seed& seed) : key_(mix(mix(seed.value()))) {}

    /// An independent stream for one stage, or for one item of a stage.
    [[nodiscard]] Random fork(std::string_view label, std::int64_t index = 0) const;

    /// 64 random bits for an index, or for a point of a 2D integer grid.
    [[nodiscard]] std::uint64_t bits(std::int64_t index) const {
        return mix(key_ ^ mix(static_cast<std::uint64_t>(index)));
    }
    [[nodiscard]] std::uint64_t bits(std::int64_t x, std::int64_t z) const {
        return mix(bits(z) + static_cast<std::uint64_t>(x));
    }

    /// Uniform in [0, 1).
    [[nodiscard]] double uniform(std::int64_t index) const;
    [[nodiscard]] double uniform(std::int64_t x, std::int64_t z) const;

private:
    /// One step of SplitMix64 (Steele, Lea and Flood, 2014).
    static constexpr std::uint64_t mix(std::uint64_t word) {
        word += 0x9e3779b97f4a7c15;
        word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
        word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
        return word ^ (word >> 31);
    }

    std::uint64_t key_;
};

}  // namespace tafoni
