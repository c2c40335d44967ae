#pragma once

#include <tafoni/asset/shot.h>

#include "recipe/rock_kit.h"

namespace tafoni {

inline constexpr int most_rocks_on_a_sheet = 60;

/// The kit's first rocks in rows, in reading order and to one scale. Fragments are drawn a little apart.
Shot contact_sheet(RockKit& kit, const Context& context);

}  // namespace tafoni
