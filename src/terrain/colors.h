#pragma once

#include <tafoni/asset/image.h>

namespace tafoni::terrain {

/// The colour of ground `altitude` metres above the sea whose normal has the Y component `upness`.
Pixel ground_color(float altitude, float upness);

}  // namespace tafoni::terrain
