#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator pile_entry();

}  // namespace tafoni
