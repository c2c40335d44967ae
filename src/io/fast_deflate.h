#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tafoni::io {

/// Deflates the filtered rows of an image, of which there is at least a byte. The result ends on a byte
/// boundary and does not end the stream, so the results of separate calls can be laid end to end.
std::string fast_deflate(std::span<const std::uint8_t> bytes);

}  // namespace tafoni::io
