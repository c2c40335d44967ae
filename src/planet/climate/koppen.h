#pragma once

#include <tafoni/asset/categories.h>

#include "planet/climate/weather.h"

namespace tafoni::planet {

/// The sea, and Köppen's main classes A to E.
enum class Koppen { sea, tropical, arid, temperate, continental, polar };

/// By the rules in Kottek et al. (2006), with January and July as the extreme months and each standing for
/// half of the year's rain. Never `sea`.
Koppen koppen_of(const Weather& on_land);

/// In the order of `Koppen`.
std::vector<Category> koppen_legend();

}  // namespace tafoni::planet
