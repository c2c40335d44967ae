// Köppen climate classification.
#pragma once

#include <tafoni/asset/categories.h>

#include "planet/climate/weather.h"

namespace tafoni::planet {

/// The sea, and Köppen's main classes A to E.
enum class Koppen { sea, tropical, arid, temperate, continental, polar };

/// Classifies by the rules in Kottek et al. (2006), with January and July (indices 0 and 1 of `Weather`) as
/// the extreme months, each standing for half of the year's rain. Never returns `sea`.
Koppen koppen_of(const Weather& on_land);

/// The classes' names and colours, in the order of `Koppen`.
std::vector<Category> koppen_legend();

}  // namespace tafoni::planet
