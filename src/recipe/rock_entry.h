#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator rock_entry();

}  // namespace tafoni
