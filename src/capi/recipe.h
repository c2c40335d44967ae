#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/output/target.h>
#include <tafoni/recipe/recipe.h>

#include "capi/context.h"

struct tafoni_recipe {
    tafoni::Recipe recipe;
    tafoni::Parameters target{tafoni::Target{}};
    /// They stand in for the main input, once its spacing can no longer change.
    std::shared_ptr<const tafoni::Grid<float>> heights;

    /// With its inputs in place.
    [[nodiscard]] tafoni::Recipe with_inputs(const tafoni::capi::Call& call) const;
};
