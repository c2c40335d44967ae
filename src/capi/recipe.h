// C API: the `tafoni_recipe` handle. A recipe is a generator and the values of its parameters.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/output/target.h>
#include <tafoni/recipe/recipe.h>

#include "capi/context.h"

struct tafoni_recipe {
    tafoni::Recipe recipe;
    /// The export options, such as the game engine. They are set like parameters, but are not saved with the
    /// recipe.
    tafoni::Parameters target{tafoni::Target{}};
    /// A heightmap from the caller, or null. It becomes the elevation input only in `with_inputs`, since its
    /// spacing and other options may change until then.
    std::shared_ptr<const tafoni::Grid<float>> heights;

    /// A copy of the recipe with all its inputs loaded.
    [[nodiscard]] tafoni::Recipe with_inputs(const tafoni::capi::CallContext& call) const;
};
