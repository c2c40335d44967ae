// Compiler extensions, under one name each, and which build this is. They never change results.
#pragma once

#if defined(__GNUC__)

#define TAFONI_PRAGMA(text) _Pragma(#text)
/// Unrolls the loop that follows, by up to `count` iterations.
#define TAFONI_UNROLL(count) TAFONI_PRAGMA(GCC unroll count)
/// Inlines every call in a function's body.
#define TAFONI_FLATTEN [[gnu::flatten]]
/// Promises that no iteration of the loop that follows reads or writes what another writes.
#ifdef __clang__
#define TAFONI_INDEPENDENT TAFONI_PRAGMA(clang loop vectorize(assume_safety))
#else
#define TAFONI_INDEPENDENT TAFONI_PRAGMA(GCC ivdep)
#endif

#else

#define TAFONI_UNROLL(count)
#define TAFONI_FLATTEN
#define TAFONI_INDEPENDENT

#endif

/// Compile a function for an instruction set that the processor may lack. They are defined only where the
/// compiler can do that.
#if defined(__GNUC__) && defined(__x86_64__)
#define TAFONI_FOR_AVX2 [[gnu::target("avx2")]]
#define TAFONI_FOR_AVX512 [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl")]]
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
