// The preview of a kit (a set of rocks): a contact sheet, with each rock in a cell of a grid.
#pragma once

#include <tafoni/asset/shot.h>

#include "product/rock_kit.h"

namespace tafoni {

inline constexpr int max_rocks_on_a_sheet = 60;

/// The kit's first rocks in rows, in reading order and to one scale. Fragments are drawn a little apart.
Shot contact_sheet(RockKit& kit, const Context& context);

}  // namespace tafoni
