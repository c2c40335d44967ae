// A picture of a world that says only where the land is.
#pragma once

#include "io/survey.h"

#include <filesystem>

namespace tafoni::io {

/// Whether the values are shades, or only zeros and one other, rather than heights.
bool is_painted(const Survey& survey);

/// Makes the sea -1 and the land 1, by opacity, hue or brightness. A survey keeps no hues, so they are read
/// from its file at `path`.
void convert_to_mask(Survey& survey, const std::filesystem::path& path, bool is_south_first);

}  // namespace tafoni::io
