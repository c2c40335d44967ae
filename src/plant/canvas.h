// Draws the parts of a spray into one cell of the foliage map, each over those before.
//
// Lengths are fractions of the spray's. Its base is at (0, 0), and its tip at (0, 1).
#pragma once

#include "plant/maps.h"

namespace tafoni::plant {

/// A leaf's half width at the fraction `t` of its length, from 0 to about 1.
using LeafOutline = float (*)(float t);

struct Leaf {
    glm::vec2 base;
    glm::vec2 tip;
    float half_width;
    LeafOutline outline;
    glm::vec3 color;
    glm::vec2 tilt = {0, 0};  ///< The X and Y of its normal.
    float curl = 0;           ///< How far its midrib bows to the side, over its length.
};

class Canvas {
public:
    /// `aspect` is the width that the cell shows.
    Canvas(GridView<Texel> texels, double aspect);

    /// Whether a point lies within the cell, by a margin that keeps mipmaps from mixing cells.
    [[nodiscard]] bool holds(const glm::vec2& point) const;

    /// A round stalk or needle that tapers between two radii.
    void stroke(const glm::vec2& from, const glm::vec2& to, const glm::vec2& radii, const glm::vec3& color);
    /// Draws nothing if the leaf would reach out of the cell.
    void leaf(const Leaf& leaf);

private:
    /// Calls `shade(point)` for the texels near a segment. Its result's alpha is its coverage.
    template <class Shade>
    void paint(const glm::vec2& from, const glm::vec2& to, float reach, const Shade& shade);
    /// The coverage of a texel that lies `distance` from the middle of a band of this half width.
    [[nodiscard]] float coverage(float distance, float half_width) const;

    GridView<Texel> texels_;
    glm::vec2 scale_;  ///< Texels for each unit.
    float half_width_;
};

}  // namespace tafoni::plant
