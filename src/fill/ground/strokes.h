// Paints long, thin things into a canvas: blades of grass, needles and twigs. Lengths are in pixels.
#pragma once

#include "fill/ground/canvas.h"

namespace tafoni::fill::ground {

/// One end of a stroke.
struct StrokeEnd {
    glm::vec2 point;
    float height;
    float half_width;
    glm::vec3 color;
};

struct BrushStroke {
    StrokeEnd root;
    StrokeEnd tip;
    float bend = 0;       ///< How far the middle bows sideways, over the length.
    float roundness = 0;  ///< The height of the cross-section, over its half-width.
    float roughness = 0.8F;
    float id = 0;
};

void paint_stroke(Canvas& canvas, const BrushStroke& stroke);

}  // namespace tafoni::fill::ground
