// A fast scan for the few set flags in an array of bytes.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>

namespace tafoni::relief {

/// Calls `visit(i)` for each i below `count` where `flags[i] & mask` is not 0, in order. It tests eight flags
/// at once, so up to seven beyond the last must be readable.
template <class Visit>
void for_each_flagged(const std::uint8_t* flags, int count, std::uint8_t mask, const Visit& visit) {
    static_assert(std::endian::native == std::endian::little);
    assert(mask < 128);
    constexpr std::uint64_t ones = 0x0101010101010101;
    for (int first = 0; first < count; first += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, flags + first, sizeof(word));
        // `ones * b` repeats b in all eight bytes. A masked flag is below 128, so adding 127 sets its byte's
        // top bit only if it is not 0. The loop then visits those bits from the lowest.
        for (word = ((word & ones * mask) + ones * 127) & ones * 128; word != 0; word &= word - 1) {
            const int i = first + std::countr_zero(word) / 8;
            if (i < count) visit(i);
        }
    }
}

}  // namespace tafoni::relief
