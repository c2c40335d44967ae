// The catalogue's generators. Each is defined in NAME_entry.cpp.
#pragma once

#include <tafoni/recipe/catalogue.h>

namespace tafoni {

Generator terrain_entry();
Generator planet_entry();
Generator rock_entry();
Generator pile_entry();
Generator fill_entry();
/// `rocks` is the generator whose preset "asteroid" it starts from.
Generator belt_entry(const Generator& rocks);

}  // namespace tafoni
