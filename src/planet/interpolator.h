// Interpolates the values at the icosphere's vertices, at one subdivision level, to arbitrary points on the
// sphere.
//
// Vertices are addressed by *sheet*: one of the icosahedron's ten rhombi, a grid with axes i and j. Each cell
// is split into two triangles by the diagonal from its first corner (i, j) to (i + 1, j + 1). A sheet's *box*
// is the rectangle of its vertices that a batch of points needs.
#pragma once

#include "planet/fractal.h"
#include "planet/locator.h"

#include <span>

namespace tafoni::planet {

/// Locates each direction, accurately enough for interpolation at `level`.
std::vector<SheetLocation> locate(int level, std::span<const glm::dvec3> directions);

/// The triangle that holds a point, and the point's barycentric weights in it.
struct TriangleTap {
    int sheet;
    /// Row-major indices into the sheet's box. The first is the cell's first corner, and the last is the
    /// opposite corner.
    std::array<int, 3> nodes;
    std::array<float, 3> weights;
    /// The point's offset from the first corner, in cells.
    glm::vec2 offset;
};

/// The first and second derivatives of a value at a point, in units of the level's cells.
struct LatticeDerivatives {
    /// The change for each step along i, and along j.
    glm::vec2 gradient;
    /// The negated Laplacian: four times the value, minus four times the mean of its neighbours.
    float convexity;
};

/// Interpolates any field of one level at a batch of points, which should lie near each other.
class SphereInterpolator {
public:
    /// The values in each sheet's box.
    using BoxValues = std::array<Grid<float>, planet_sheets>;

    SphereInterpolator(int level, std::span<const SheetLocation> locations);

    [[nodiscard]] int level() const { return level_; }
    /// The boxes hold every tap's cell, and `margin` nodes all round.
    [[nodiscard]] const SheetBoxes& boxes() const { return boxes_; }
    /// One tap for each point, in the order of `locations`.
    [[nodiscard]] std::span<const TriangleTap> taps() const { return taps_; }

    /// Reads the vertices of all the boxes.
    [[nodiscard]] BoxValues read(const RegionFunction& reader) const;
    /// Barycentric interpolation.
    [[nodiscard]] std::vector<float> linear(const RegionFunction& reader) const;
    /// Interpolation that also follows the gradients at the corners. It blurs less than `linear`, and is
    /// clamped to the corners' range.
    [[nodiscard]] std::vector<float> smooth(const BoxValues& values) const;
    [[nodiscard]] std::vector<LatticeDerivatives> derivatives(const BoxValues& values) const;

    static constexpr int margin = 2;

private:
    int level_;
    SheetBoxes boxes_;
    std::vector<TriangleTap> taps_;
};

}  // namespace tafoni::planet
