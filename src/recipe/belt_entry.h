#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

/// `rocks` is the generator whose preset "asteroid" it starts from.
Generator belt_entry(const Generator& rocks);

}  // namespace tafoni
