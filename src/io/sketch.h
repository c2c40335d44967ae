// A rough painting says where the hills and coasts are, and no more. Shrunk, it leaves the rest to be
// invented.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/intake.h"

#include <string>
#include <vector>

namespace tafoni::io {

/// The same ground, with at most `samples` along its longer side. The north-west node stays in place.
Heightfield as_sketch(Heightfield field, int samples, const Intake& intake);

/// The same equirectangular land mask, at most `pixels` wide.
Grid<float> as_world_sketch(Grid<float> mask, int pixels, const Intake& intake);

/// Suggests `--sketch SAMPLES` for a picture that is much finer than that, and mostly flat patches of paint.
void note_if_rough(const Grid<float>& picture, int samples, std::vector<std::string>& notes,
                   const Context& context);

}  // namespace tafoni::io
