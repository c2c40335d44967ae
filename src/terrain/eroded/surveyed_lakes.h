#pragma once

#include "relief/redrain.h"

namespace tafoni::terrain {

/// Surveys record a lake as its surface: an exactly level area with higher ground nearly all round. Changes
/// `plan`, which is for the level below that of `heights`, so that draining it puts water on each such area.
void keep_surveyed_lakes(const Grid<float>& heights, relief::Remodelling& plan, relief::Land& land,
                         const Context& context);

}  // namespace tafoni::terrain
