// *Strokes* are furrows and ridges with a V as their cross-section, which gullies and hummocks are drawn
// with. Each starts from a node of the level above, the *parent*, and is drawn into the level that is being
// made, the *child*.
#pragma once

#include "relief/fall_lines.h"

#include <vector>

namespace tafoni::relief {

/// The greatest depth in metres of any furrow at each child node, and the greatest height of any ridge.
struct StrokeCanvas {
    /// A stroke is drawn in squares of up to this many nodes a side. The canvas has as wide a border.
    static constexpr int border = 16;

    explicit StrokeCanvas(const Region& children)
        : furrows(children.grown(border), 0), ridges(children.grown(border), 0) {}

    NodeField<float> furrows;
    NodeField<float> ridges;
};

/// Deals out fractions from 0 to 1 for one node, eight from each hash.
class NodeRandom {
public:
    NodeRandom(const Random& random, std::int64_t x, std::int64_t z)
        : random_(random), node_(random.bits(x, z)), bits_(node_) {}

    float uniform() {
        if (++count_ % 8 == 0) bits_ = random_.bits(static_cast<std::int64_t>(node_ + count_));
        const auto byte = static_cast<float>(bits_ & 255);
        bits_ >>= 8;
        return (byte + 0.5F) / 256;
    }
    /// From -1 to 1.
    float signed_uniform() { return 2 * uniform() - 1; }

private:
    Random random_;
    std::uint64_t node_;
    std::uint64_t bits_;
    unsigned count_ = 0;
};

/// A stroke at its middle, where it is widest and deepest.
struct Stroke {
    /// From its parent node, in parent cells.
    glm::vec2 offset;
    /// In child cells.
    float half_width;
    /// In metres, on a slope of 1.
    float depth;
    /// The tangent of its angle from the fall line.
    float bearing;
    bool is_ridge;
};

/// The parent nodes within `starts` that have a stroke, in ascending order. Strokes gather in swarms.
std::vector<int> find_stroke_starts(const StrokeStyle& style, const Random& random, const Slopes& slopes,
                                    const Region& starts);

/// Strokes are deepest in firm ground, and shallow in fresh sediment. `cell` is the child's spacing.
inline Stroke random_stroke(const StrokeStyle& style, float cell, const FallLines& fall_lines, int node,
                            NodeRandom& rng) {
    const Slopes& slopes = fall_lines.slopes();
    const glm::vec2 offset = {rng.uniform(), rng.uniform()};
    const float half_width = math::mix(1.4F, 2.6F, rng.uniform());
    // Most are only a quarter as deep as the deepest.
    const float size = rng.uniform();
    const float wall_slope = style.wall_slope * math::mix(0.25F, 1.0F, size * size * size) *
                             std::min(fall_lines.parent().firmness[node], 1.5F) *
                             (1 - 0.7F * slopes.mantle.sediment[node]);
    return {offset, half_width, wall_slope * half_width * cell, style.bearing * rng.signed_uniform(),
            rng.uniform() < math::mix(style.ridges_on_soil, style.ridges_on_rock, slopes.cragginess[node])};
}

/// Scales a stroke's depth by the slope that it lies on.
inline float depth_on_slope(float slope) {
    return std::min(slope + 0.1F, 1.0F);
}

/// Changes `child.ground` by the strokes, and thins the soil in their walls.
void apply_strokes(const StrokeCanvas& canvas, Mantle& mantle, LandGrid& child);

}  // namespace tafoni::relief
