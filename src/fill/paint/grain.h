#pragma once

#include "fill/view.h"

#include <vector>

namespace tafoni::fill {

/// Noise in about [-1, 1] that repeats with the frame, and has no detail too fine for its pixels.
class Grain {
public:
    /// Its features are about `width` metres across, and each later octave's half that.
    Grain(const Frame& frame, const Random& random, double width, int octaves, double gain = 0.5);

    /// `place` is the share of the way across and down the frame.
    [[nodiscard]] float operator()(const glm::dvec2& place) const;

private:
    struct Octave {
        Random random;
        glm::dvec2 cells;
        glm::dvec2 shift;
        double strength;
    };

    std::vector<Octave> octaves_;
};

}  // namespace tafoni::fill
