// The georeference of an equirectangular map.
#pragma once

#include <tafoni/asset/heightfield.h>

namespace tafoni {

/// The georeference of a whole planet's map that is `width` pixels wide. X is degrees east and Z degrees
/// south, and the origin is the centre of the north-west pixel.
inline Georeference whole_world(int width) {
    const double pixel = 360.0 / width;
    return {{pixel / 2 - 180, pixel / 2 - 90}, pixel, true};
}

}  // namespace tafoni
