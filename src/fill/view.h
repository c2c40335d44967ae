// A filling as seen from above: what pictures frame, which shapes they show, and in what colours.
#pragma once

#include <tafoni/fill/look.h>

#include "fill/body.h"

#include <functional>

namespace tafoni::fill {

/// The ground that pictures show, cut into pixels that are square to within rounding.
struct Frame {
    Rectangle bounds;
    glm::ivec2 pixels;
    /// The Y at which shapes are cut.
    double level = 0;

    [[nodiscard]] glm::dvec2 size() const { return bounds.high - bounds.low; }
    [[nodiscard]] glm::dvec2 pixel_size() const { return size() / glm::dvec2(pixels); }
};

Frame frame_of(const Layout& layout, const FillLook& look);

/// The width that a line is drawn at. A straight one is stretched across its frame, as stripes.
double line_width(const Layout& layout);

/// Calls visit(index, shift) for each shape, and each image of one, whose bounding ball crosses the frame's
/// level and comes within `margin` of the frame when it is `swell` times its size.
void for_each_shown(const Filling& filling, const Frame& frame, double swell, const glm::dvec2& margin,
                    const std::function<void(std::size_t index, const glm::dvec3& shift)>& visit);

/// Where along its line a segment starts and ends: in two pieces if it wraps.
std::vector<Range> stretches_of(const Filling& filling, std::size_t index);

class ShapeColors {
public:
    ShapeColors(const Filling& filling, const FillLook& look);

    [[nodiscard]] Color of(std::size_t index) const;

private:
    [[nodiscard]] Color sampled(std::size_t index) const;

    const Filling& filling_;
    const FillLook& look_;
    Rectangle bounds_;
    Lottery lottery_;
    Random random_;
};

}  // namespace tafoni::fill
