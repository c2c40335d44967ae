// The widest SIMD vector, for padding rows.
#pragma once

namespace tafoni {

/// The most 32-bit lanes that a kernel handles at once, and so the most that it reads past a row's end.
inline constexpr int widest_vector = 16;

/// `count`, rounded up to a multiple of that.
constexpr int in_whole_vectors(int count) {
    return (count + widest_vector - 1) / widest_vector * widest_vector;
}

}  // namespace tafoni
