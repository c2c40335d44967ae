#include "core/simd_for.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd_for.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

int vector_bits() {
    return 8 * HWY_MAX_BYTES;
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(vector_bits);

int active_vector_bits() {
    return HWY_DYNAMIC_DISPATCH(vector_bits)();
}

}  // namespace tafoni
#endif
