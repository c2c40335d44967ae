// The ground finishes: tiling PBR textures of rock, scree, grass and the like, for a landscape material. Real
// ground is made of things that overlap, so these finishes take only each shape's place, size and colour, and
// paint larger elements there.
#pragma once

#include <tafoni/fill/fill.h>
#include <tafoni/fill/look.h>

#include "fill/ground/canvas.h"

namespace tafoni::fill::ground {

inline bool is_ground(Finish finish) {
    return finish >= Finish::bedrock;
}

/// Paints a 2D filling in a ground finish. The heights have a mean of about 0.
Canvas paint(const Filling& filling, const FillLook& look, const Context& context);

}  // namespace tafoni::fill::ground
