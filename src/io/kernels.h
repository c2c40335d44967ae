// The SIMD inner loops of the raster writers, using Google Highway. Each gives the same bytes on every SIMD
// target.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/core/bounds.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tafoni::io {

/// Maps `range` to 0..65535, rounds, and stores two bytes per value. NaN becomes 0, as do all values if the
/// range is empty. Returns how many values were clipped.
std::size_t quantize(std::span<const float> values, Range range, std::endian order, std::uint8_t* bytes);

/// Stores RGB, or RGBA if `with_alpha` is set.
void pack_pixels(std::span<const Pixel> pixels, bool with_alpha, std::uint8_t* bytes);

/// PNG's filter type 4: each byte minus its Paeth prediction from the left, upper and upper-left pixels.
/// `above` is the previous row, unfiltered.
void paeth_filter(std::span<const std::uint8_t> row, const std::uint8_t* above, std::size_t pixel_bytes,
                  std::uint8_t* filtered);

}  // namespace tafoni::io
