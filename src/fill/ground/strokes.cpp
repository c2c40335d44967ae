#include "fill/ground/strokes.h"

#include "core/math.h"

#include <algorithm>
#include <cmath>

namespace tafoni::fill::ground {
namespace {

StrokeEnd between_ends(const StrokeEnd& a, const StrokeEnd& b, float t) {
    return {math::mix(a.point, b.point, t), math::mix(a.height, b.height, t),
            math::mix(a.half_width, b.half_width, t), math::mix(a.color, b.color, t)};
}

/// Steps along the segment's longer axis, as in Wu's lines, and box-filters its width along the other.
void paint_segment(Canvas& canvas, const BrushStroke& stroke, const StrokeEnd& from, const StrokeEnd& to) {
    const glm::vec2 run = to.point - from.point;
    const int major = std::abs(run.x) >= std::abs(run.y) ? 0 : 1;
    const int minor = 1 - major;
    const int first = floor_to_int(std::min(from.point[major], to.point[major]) + 0.5F);
    const int end = floor_to_int(std::max(from.point[major], to.point[major]) + 0.5F);
    if (first == end) return;
    const float widening = math::length(run) / std::abs(run[major]);
    for (int step = first; step < end; ++step) {
        const StrokeEnd at = between_ends(
            from, to, saturate((static_cast<float>(step) + 0.5F - from.point[major]) / run[major]));
        const float middle = major == 0 ? at.point.y : at.point.x;
        const float span = at.half_width * widening;
        const float per_span = 1 / (span + 0.5F);
        for (int side = floor_to_int(middle - span); side <= floor_to_int(middle + span); ++side) {
            Texel& texel = minor == 1 ? wrapped(canvas, step, side) : wrapped(canvas, side, step);
            const float offset = static_cast<float>(side) + 0.5F - middle;
            const float across = offset * per_span;
            const float height = at.height + stroke.roundness * at.half_width * (1 - across * across);
            if (is_hidden(texel, height)) continue;
            deposit(texel, {at.color, height, stroke.roughness, stroke.id},
                    std::min(offset + 0.5F, span) - std::max(offset - 0.5F, -span));
        }
    }
}

}  // namespace

void paint_stroke(Canvas& canvas, const BrushStroke& stroke) {
    const glm::vec2 bow = perpendicular(stroke.tip.point - stroke.root.point) * stroke.bend;
    // Enough segments to stay within a quarter of a pixel of the parabola.
    const int segments = 1 + static_cast<int>(2 * std::sqrt(math::length(bow)));
    StrokeEnd from = stroke.root;
    for (int i = 1; i <= segments; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(segments);
        StrokeEnd to = between_ends(stroke.root, stroke.tip, t);
        to.point += bow * (4 * t * (1 - t));
        // Blades keep their width until near the tip.
        to.half_width = math::mix(stroke.root.half_width, stroke.tip.half_width, t * t);
        paint_segment(canvas, stroke, from, to);
        from = to;
    }
}

}  // namespace tafoni::fill::ground
