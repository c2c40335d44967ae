// C API: the `tafoni_result` handle, which `tafoni_make` returns. It holds a generator's product: a list of
// layers (named rasters, meshes, tables and so on), each computed on request.
#pragma once

#include "capi/recipe.h"

struct tafoni_result {
    /// The recipe, with its input files read and the terrain's resolution fitted to the target game engine.
    tafoni_recipe made_from;
    tafoni::Product product;
};
