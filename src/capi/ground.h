#pragma once

#include <tafoni.h>
#include <tafoni/asset/placements.h>
#include <tafoni/recipe/catalogue.h>

struct tafoni_ground {
    tafoni::Land land;
    tafoni_ground_info info;

    /// None yet, of its models.
    [[nodiscard]] tafoni::Placements no_stones() const;
};
