// The view from above that a space filling's vector drawings and texture maps share: its frame, the shapes
// visible in it, and their colours. X runs across the image and Z down it, in metres.
#pragma once

#include <tafoni/fill/look.h>

#include "fill/collision.h"

#include <functional>

namespace tafoni::fill {

/// The rectangle of X and Z that an image shows, divided into pixels that are square to within rounding.
struct ImageFrame {
    Rectangle bounds;
    glm::ivec2 pixels;  ///< The image's width and height.
    /// The Y at which a 3D filling is sliced, and otherwise 0.
    double slice_y = 0;

    [[nodiscard]] glm::dvec2 size() const { return bounds.high - bounds.low; }
    [[nodiscard]] glm::dvec2 pixel_size() const { return size() / glm::dvec2(pixels); }
};

ImageFrame frame_of(const ResolvedPlan& plan, const FillLook& look);

/// The width, in metres, of the ribbon that shows a 1D filling. For a path it is a small fraction of the
/// path's extent. A straight line's ribbon fills the frame, so that its segments look like stripes.
double line_width(const ResolvedPlan& plan);

/// Calls visit(index, shift) for each shape that may be visible, and for each such periodic copy, which is
/// translated by `shift`. A shape may be visible if its bounding ball crosses the plane Y = `frame.slice_y`,
/// and comes within `margin` metres of the frame once its radius is multiplied by `radius_factor`.
void for_each_visible_shape(const Filling& filling, const ImageFrame& frame, double radius_factor,
                            const glm::dvec2& margin,
                            const std::function<void(std::size_t index, const glm::dvec3& shift)>& visit);

/// The range of arc length that a segment of a 1D filling covers: two ranges if it wraps round the line's
/// ends.
std::vector<Range> segment_intervals(const Filling& filling, std::size_t index);

/// Gives each shape a colour, from the colour image if there is one and otherwise at random from the palette.
class ShapeColors {
public:
    ShapeColors(const Filling& filling, const FillLook& look);

    [[nodiscard]] Color of(std::size_t index) const;

private:
    [[nodiscard]] Color sample_image(std::size_t index) const;

    const Filling& filling_;
    const FillLook& look_;
    Rectangle bounds_;  ///< The area that the colour image is stretched over.
    DiscreteDistribution palette_distribution_;
    Random random_;
};

}  // namespace tafoni::fill
