// The inner loops of the raster writers. Each gives the same bytes on every SIMD target.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/core/bounds.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace tafoni::io {

/// Rounds `range` onto 0..65535 and stores two bytes a value. NaN becomes 0, and so does everything if the
/// range has no width. Returns how many values lay outside the range.
std::size_t quantize(std::span<const float> values, Range range, std::endian order, std::uint8_t* bytes);

/// Stores three bytes a pixel, or four `with_alpha`.
void pack_pixels(std::span<const Pixel> pixels, bool with_alpha, std::uint8_t* bytes);

/// PNG's filter type 4: each byte less its Paeth prediction from the pixels to the left, above and above
/// left.
void paeth_filter(std::span<const std::uint8_t> row, const std::uint8_t* above, std::size_t pixel_bytes,
                  std::uint8_t* filtered);

}  // namespace tafoni::io
