// The --sketch option: downsamples a rough painting of hills or coasts, so that only its large shapes are
// kept and the terrain generator invents the detail.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/read_state.h"

#include <string>
#include <vector>

namespace tafoni::io {

/// Downsamples to at most `samples` along the longer side. The north-west sample stays in place.
Heightfield as_sketch(Heightfield field, int samples, const ReadState& state);

/// Downsamples a planet's equirectangular land/sea mask to at most `pixels` wide.
Grid<float> as_planet_sketch(Grid<float> mask, int pixels, const ReadState& state);

/// Adds a note that suggests the flag `remedy`, if the image is much larger than `samples` and most pixels
/// equal their neighbours, as in a painting.
void suggest_sketch(const Grid<float>& picture, int samples, std::string_view remedy,
                    std::vector<std::string>& notes, const Context& context);

}  // namespace tafoni::io
