#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator planet_entry();

}  // namespace tafoni
