#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator fill_entry();

}  // namespace tafoni
