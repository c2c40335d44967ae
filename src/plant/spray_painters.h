// The pictures on foliage cards. Angles are in radians, clockwise from the spray's axis.
#pragma once

#include "core/math.h"
#include "plant/canvas.h"

namespace tafoni::plant {

/// What one picture is drawn with.
struct SprayBrush {
    Canvas canvas;
    RandomStream random;
    LeafKind leaf;
    Leafage leafage;
    float leaf_size;
    /// Leaves vary between these two colours.
    std::array<glm::vec3, 2> leaf_colors;
    glm::vec3 twig_color;

    float between(double low, double high) { return static_cast<float>(random.between(low, high)); }
    glm::vec3 leaf_color() {
        const float share = between(0, 1);
        return math::mix(leaf_colors[0], leaf_colors[1], share * share) * between(0.75, 1.2);
    }
    glm::vec2 tilt(double most) { return {between(-most, most), between(-most, most)}; }
};

inline glm::vec2 heading_at(double angle) {
    return {math::sin(angle), math::cos(angle)};
}

/// A branching twig with leaves or needles.
void paint_twig(SprayBrush& brush);
/// A palm's or a fern's.
void paint_frond(SprayBrush& brush);
void paint_grass(SprayBrush& brush);
void paint_reeds(SprayBrush& brush);

}  // namespace tafoni::plant
