// Compiler extensions, under one name each, and which build this is. They never change results.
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

/// Whether this is the WebAssembly build, which has no threads, no ray tracer and no GDAL.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_web_build = true;
#else
inline constexpr bool is_web_build = false;
#endif

/// Starts to load the cache line at `address`.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // Otherwise g++ takes a function that only prefetches for one that does nothing, and drops calls to it.
    __asm__ volatile("");
#endif
}

}  // namespace tafoni
