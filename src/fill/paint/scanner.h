// Finds which shapes each pixel shows, and where on them it lies.
#pragma once

#include "fill/paint/painter.h"

#include <functional>

namespace tafoni::fill {

/// Maps are painted in bands of this many rows.
inline constexpr int band_rows = 16;

inline int band_count(const Frame& frame) {
    return (frame.pixels.y + band_rows - 1) / band_rows;
}

/// Where one pixel meets one shape.
struct Touch {
    glm::ivec2 pixel;  ///< In its band.
    std::size_t shape;
    /// The share of the pixel that the shape covers, and whether that takes in its centre.
    float cover;
    bool holds_centre;
    glm::dvec2 local;
    float depth;
    float bulge;
    float radius;
};

class Scanner {
public:
    virtual ~Scanner() = default;

    /// `points` are the X and Z that the band's pixels show. Touches come in the same order on any thread.
    virtual void scan(int band, GridView<const glm::dvec2> points,
                      const std::function<void(const Touch&)>& visit) const = 0;
};

/// For two dimensions, or a slice of three. No point is more than `warp` metres from its pixel.
std::unique_ptr<const Scanner> make_plane_scanner(const Filling& filling, const Frame& frame,
                                                  const Painter& painter, double warp,
                                                  const Context& context);

std::unique_ptr<const Scanner> make_line_scanner(const Filling& filling, const Frame& frame);

}  // namespace tafoni::fill
