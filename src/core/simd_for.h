// Loops of plain C++ that the compiler vectorises, for each vector width. They suit long formulas of one
// sample each. Stencils, shuffles and hashes are clearer with Highway: see lanes-inl.h.
#pragma once

#include "platform/compiler.h"

namespace tafoni {

/// The width of the vectors that Highway dispatches to.
int active_vector_bits();

namespace simd_loops {

template <class Body>
TAFONI_FLATTEN void baseline(int count, const Body body) {
    TAFONI_INDEPENDENT
    for (int i = 0; i < count; ++i) body(i);
}

#ifdef TAFONI_FOR_AVX2
template <class Body>
TAFONI_FLATTEN TAFONI_FOR_AVX2 void avx2(int count, const Body body) {
    TAFONI_INDEPENDENT
    for (int i = 0; i < count; ++i) body(i);
}

template <class Body>
TAFONI_FLATTEN TAFONI_FOR_AVX512 void avx512(int count, const Body body) {
    TAFONI_INDEPENDENT
    for (int i = 0; i < count; ++i) body(i);
}
#endif

}  // namespace simd_loops

/// Calls `body(i)` for each i below `count`, with the bits of a scalar loop. No call may read or write what
/// another writes. To be vectorised, the body must inline whole, and choose between values and not addresses.
template <class Body>
void simd_for(int count, const Body& body) {
#ifdef TAFONI_FOR_AVX2
    const int bits = active_vector_bits();
    if (bits == 512) return simd_loops::avx512(count, body);
    if (bits == 256) return simd_loops::avx2(count, body);
#endif
    simd_loops::baseline(count, body);
}

}  // namespace tafoni
