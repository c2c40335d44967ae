#include "asset/srgb.h"

#include "core/math.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

/// The sRGB transfer function: the linear value of a code from 0 to 255, which may be fractional.
float srgb_decode(double code) {
    const double encoded = code / 255;
    return static_cast<float>(encoded <= 0.04045 ? encoded / 12.92
                                                 : math::pow((encoded + 0.055) / 1.055, 2.4));
}

}  // namespace

SrgbTables::SrgbTables() {
    // Any thread may be the one that builds the shared tables, so its rounding mode must not matter.
    const StandardFloatMode mode;
    for (int code = 0; code < std::ssize(linear_values); ++code) linear_values[code] = srgb_decode(code);
    for (int code = 0; code < std::ssize(thresholds); ++code) thresholds[code] = srgb_decode(code - 0.5);
    // A bin spans at most one threshold, so the code rises by at most 1 from each bin to the next.
    int code = 0;
    for (int bin = 0; bin <= bins; ++bin) {
        if (static_cast<float>(bin) / bins >= thresholds[code + 1]) ++code;
        first_codes[bin] = static_cast<std::uint8_t>(code);
    }
}

}  // namespace tafoni
