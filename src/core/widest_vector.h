// The widest SIMD vector, for padding rows.
#pragma once

namespace tafoni {

/// The most 32-bit lanes that a kernel handles at once, and so the most that it reads past a row's end.
inline constexpr int widest_vector = 16;

}  // namespace tafoni
