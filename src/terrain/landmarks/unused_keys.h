// Notes on the keys that a landmark is given, but that its kind does not read.
#pragma once

#include <tafoni/terrain/landmark.h>

namespace tafoni::terrain {

std::vector<std::string> remarks_on_unused_keys(const Landmark& landmark, std::size_t index);

}  // namespace tafoni::terrain
