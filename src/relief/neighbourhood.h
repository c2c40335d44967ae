// The directions between neighbouring grid nodes, on a square grid (eight neighbours, or D8) and on a
// triangular one (six).
#pragma once

#include <array>
#include <cstdint>
#include <numbers>

namespace tafoni::relief {

/// An offset in nodes: x counts columns, and z rows.
struct Step {
    int x = 0;
    int z = 0;

    friend bool operator==(const Step&, const Step&) = default;
};

/// Opposite steps come in pairs. A triangular grid, stored in rows and columns whose axes are 120 degrees
/// apart, uses the first six. The last is no step.
inline constexpr std::array<Step, 9> steps = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, 0}}};

/// An index into `steps`.
using Direction = std::uint8_t;
inline constexpr Direction nowhere = 8;

constexpr Direction opposite(int direction) {
    return static_cast<Direction>(direction ^ 1);
}

/// The inverse of `steps`. `x` and `z` are each -1, 0 or 1.
constexpr Direction direction_of(int x, int z) {
    constexpr std::array<Direction, 9> directions = {5, 3, 6, 1, nowhere, 0, 7, 2, 4};
    return directions[(z + 1) * 3 + x + 1];
}

/// The connectivity and metric of a grid.
struct Neighbourhood {
    int count;  ///< How many of the `steps` lead to neighbours.
    /// How many of the `steps` are one cell long. The rest are diagonals.
    int straight;
    /// Twice the cosine of the angle between the axes.
    float shear;

    [[nodiscard]] constexpr float length(int direction) const {
        return direction < straight ? 1 : std::numbers::sqrt2_v<float>;
    }
    /// The dot product of (ax, az) and (bx, bz), given along the grid's axes.
    [[nodiscard]] constexpr float dot(float ax, float az, float bx, float bz) const {
        return ax * bx + az * bz + 0.5F * shear * (ax * bz + az * bx);
    }
};

inline constexpr Neighbourhood eight_neighbours = {8, 4, 0};
inline constexpr Neighbourhood six_neighbours = {6, 6, -1};

}  // namespace tafoni::relief
