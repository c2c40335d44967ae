// Compiler extensions, under one name each. They change speed, never results.
#pragma once

#if defined(__GNUC__)

#define TAFONI_PRAGMA(text) _Pragma(#text)
/// Unrolls the loop that follows, by up to `count` iterations.
#define TAFONI_UNROLL(count) TAFONI_PRAGMA(GCC unroll count)
/// Inlines every call in a function's body.
#define TAFONI_FLATTEN [[gnu::flatten]]

#else

#define TAFONI_UNROLL(count)
#define TAFONI_FLATTEN

#endif

namespace tafoni {

/// Starts to load the cache line at `address`.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // Otherwise g++ takes a function that only prefetches for one that does nothing, and drops calls to it.
    __asm__ volatile("");
#endif
}

}  // namespace tafoni
