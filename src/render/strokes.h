// Antialiased lines with round caps, of which lettering and a map's marks are made. Coordinates are in
// pixels, with each pixel's centre at whole numbers.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec2.hpp>

#include <span>

namespace tafoni::render {

struct Stroke {
    glm::dvec2 from;
    glm::dvec2 to;
};

struct Pen {
    double width = 1;
    Pixel color = {255, 255, 255, 255};
    /// The width of a soft halo on each side, which keeps the line legible on a busy background.
    double halo = 0;
    Pixel halo_color = {12, 16, 22, 255};
};

/// Draws the strokes as one figure, so that no halo covers another stroke. They are clipped to the picture.
void draw_strokes(Image& picture, std::span<const Stroke> strokes, const Pen& pen);

}  // namespace tafoni::render
