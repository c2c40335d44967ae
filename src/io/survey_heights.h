// From the values in a file to heights, with a note of whatever had to be assumed.
#pragma once

#include "io/readers.h"

namespace tafoni::io {

/// `given` is what the user says that black and white stand for.
void convert_to_metres(Survey& survey, const std::optional<Range>& given);

/// Returns how many there were.
std::size_t fill_voids(Survey& survey);

}  // namespace tafoni::io
