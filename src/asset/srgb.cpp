#include "asset/srgb.h"

#include "core/float_mode.h"
#include "core/math.h"

namespace tafoni {
namespace {

float decoded(double code) {
    const double share = code / 255;
    return static_cast<float>(share <= 0.04045 ? share / 12.92 : math::pow((share + 0.055) / 1.055, 2.4));
}

}  // namespace

SrgbTables::SrgbTables() {
    // Whichever thread comes first makes them for all.
    const StandardFloatMode mode;
    for (int code = 0; code < std::ssize(lights); ++code) lights[code] = decoded(code);
    for (int code = 0; code < std::ssize(least_lights); ++code) least_lights[code] = decoded(code - 0.5);
    int code = 0;
    for (int bin = 0; bin <= bins; ++bin) {
        if (static_cast<float>(bin) / bins >= least_lights[code + 1]) ++code;
        first_codes[bin] = static_cast<std::uint8_t>(code);
    }
}

}  // namespace tafoni
