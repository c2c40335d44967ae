// A picture of a world that says only where the land is.
#pragma once

#include "io/survey.h"

namespace tafoni::io {

/// Whether the values are shades, or only zeros and one other, rather than heights.
bool is_painted(const Survey& survey, const Context& context);

/// Makes the sea -1 and the land 1, by opacity, hue or brightness. `is_south_first` is of its `colors`.
void convert_to_mask(Survey& survey, bool is_south_first, const Context& context);

}  // namespace tafoni::io
