#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator terrain_entry();

}  // namespace tafoni
