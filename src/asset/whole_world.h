#pragma once

#include <tafoni/asset/heightfield.h>

namespace tafoni {

/// Where the pixels of a `WorldMap` lie.
inline Georeference whole_world(int width) {
    const double pixel = 360.0 / width;
    return {{pixel / 2 - 180, pixel / 2 - 90}, pixel, true};
}

}  // namespace tafoni
