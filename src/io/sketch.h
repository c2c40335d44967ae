// A rough painting says where the hills and coasts are, and no more. Shrunk, it leaves the rest to be
// invented.
#pragma once

#include <tafoni/asset/heightfield.h>

#include <string>
#include <vector>

namespace tafoni::io {

/// The same ground, with at most `samples` along its longer side. The north-west node stays in place.
Heightfield as_sketch(Heightfield field, int samples);

/// The same equirectangular land mask, at most `pixels` wide.
Grid<float> as_world_sketch(Grid<float> mask, int pixels);

/// Suggests `--sketch SAMPLES` for a picture that is much finer than that, and mostly flat patches of paint.
void note_if_rough(const Grid<float>& picture, int samples, std::vector<std::string>& notes);

}  // namespace tafoni::io
