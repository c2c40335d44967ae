// Rasterises a space filling (a packing of ever smaller shapes), seen from above, for texture painting: finds
// the shapes that cover each pixel, and where on each shape the pixel lies.
#pragma once

#include "fill/paint/painter.h"

#include <functional>

namespace tafoni::fill {

/// Maps are painted in bands of this many rows.
inline constexpr int band_rows = 16;

inline int band_count(const ImageFrame& frame) {
    return (frame.pixels.y + band_rows - 1) / band_rows;
}

/// The overlap of one pixel with one shape or its halo (the zone around it in which it alters the
/// background).
struct PixelHit {
    glm::ivec2 pixel;   ///< The column, and the row within the band.
    std::size_t shape;  ///< The shape's index in the filling.
    /// The fraction of the pixel that the shape covers, and whether it covers the pixel's centre.
    float coverage;
    bool covers_centre;
    glm::dvec2 local;   ///< X and Z in the shape's local space, where its radius is about 1.
    float depth;        ///< Metres inside the shape's edge, negative outside.
    float dome_height;  ///< The height of the shape's rounded profile, in metres.
    float radius;       ///< The radius of the shape's largest inscribed ball, in metres.
};

class ShapeRasterizer {
public:
    virtual ~ShapeRasterizer() = default;

    /// Calls `visit` for each hit in a band, in an order that does not depend on threading. `points` are the
    /// X and Z that the band's pixels show.
    virtual void rasterize(int band, GridView<const glm::dvec2> points,
                           const std::function<void(const PixelHit&)>& visit) const = 0;
};

/// A rasteriser for a 2D filling, or a slice of a 3D one. `warp` is the farthest, in metres, that domain
/// warping moves any of the `points` from its pixel's centre.
std::unique_ptr<const ShapeRasterizer> make_plane_rasterizer(const Filling& filling, const ImageFrame& frame,
                                                             const FinishPainter& painter, double warp,
                                                             const Context& context);

/// A rasteriser for a 1D filling, which shows its segments as the stripes of a ribbon.
std::unique_ptr<const ShapeRasterizer> make_line_rasterizer(const Filling& filling, const ImageFrame& frame);

}  // namespace tafoni::fill
