#pragma once

#include "capi/recipe.h"

struct tafoni_result {
    /// With its inputs read, and fitted to its target.
    tafoni_recipe made_from;
    tafoni::Product product;
};
