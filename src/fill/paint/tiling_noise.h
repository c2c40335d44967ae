// Tileable fractal noise for the procedural materials of a space filling's texture maps.
#pragma once

#include "fill/top_view.h"

#include <vector>

namespace tafoni::fill {

/// Fractal noise in about [-1, 1] that repeats with the frame (the image's bounds), and omits octaves too
/// fine for its pixels.
class TilingNoise {
public:
    /// The first octave's features are about `width` metres across. Each later octave has about half the
    /// width and `gain` times the amplitude of the one before.
    TilingNoise(const ImageFrame& frame, const Random& random, double width, int octaves, double gain = 0.5);

    /// `uv` runs from 0 to 1 across and down the frame.
    [[nodiscard]] float operator()(const glm::dvec2& uv) const;

private:
    struct Octave {
        Random random;
        glm::dvec2 cells;  ///< The whole number of noise cells across and down the frame.
        glm::dvec2 shift;  ///< A random offset in UV.
        double amplitude;
    };

    std::vector<Octave> octaves_;
};

}  // namespace tafoni::fill
