#pragma once

namespace tafoni {

/// Starts to bring memory into the cache.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    // Otherwise g++ takes a function that only prefetches for one that does nothing, and drops calls to it.
    asm volatile("");
}

}  // namespace tafoni
