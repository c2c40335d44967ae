// A fast DEFLATE (RFC 1951) compressor for PNG data, whose output never changes between versions.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tafoni::io {

/// Compresses PNG-filtered rows, which must not be empty. The result ends on a byte boundary and is not the
/// final block, so the results of separate calls can be concatenated.
std::string fast_deflate(std::span<const std::uint8_t> bytes);

}  // namespace tafoni::io
