#pragma once

#include <array>
#include <cstdint>
#include <numbers>

namespace tafoni::relief {

struct Step {
    int x = 0;
    int z = 0;

    friend bool operator==(const Step&, const Step&) = default;
};

/// Opposite steps stand in pairs. A lattice of triangles, sheared onto rows and columns, has the first six.
inline constexpr std::array<Step, 9> steps = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, 0}}};

/// An index into `steps`.
using Direction = std::uint8_t;
inline constexpr Direction nowhere = 8;

constexpr Direction opposite(int direction) {
    return static_cast<Direction>(direction ^ 1);
}

constexpr Direction direction_of(int x, int z) {
    constexpr std::array<Direction, 9> directions = {5, 3, 6, 1, nowhere, 0, 7, 2, 4};
    return directions[(z + 1) * 3 + x + 1];
}

/// Which nodes touch.
struct Neighbourhood {
    int count;
    /// The first so many steps are one cell long, and the rest are diagonals.
    int straight;
    /// Twice the cosine of the angle between the axes.
    float shear;

    [[nodiscard]] constexpr float length(int direction) const {
        return direction < straight ? 1 : std::numbers::sqrt2_v<float>;
    }
    [[nodiscard]] constexpr float dot(float ax, float az, float bx, float bz) const {
        return ax * bx + az * bz + 0.5F * shear * (ax * bz + az * bx);
    }
};

inline constexpr Neighbourhood eight = {8, 4, 0};
inline constexpr Neighbourhood six = {6, 6, -1};

}  // namespace tafoni::relief
