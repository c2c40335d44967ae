#include "platform/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include <cfenv>

namespace tafoni {
namespace {

#if defined(__x86_64__) || defined(_M_X64)

/// MXCSR with every exception masked, rounding to nearest, and denormals kept.
constexpr std::uint64_t standard_mode = 0x1f80;

std::uint64_t read_mode() {
    return _mm_getcsr();
}

void write_mode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}

#elif defined(__aarch64__)

/// FPCR with no traps, rounding to nearest, and denormals kept.
constexpr std::uint64_t standard_mode = 0;

std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

void write_mode(std::uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

/// Standard C++ reaches only the rounding mode. A processor that can flush denormals needs a branch above.
constexpr std::uint64_t standard_mode = FE_TONEAREST;

std::uint64_t read_mode() {
    return std::fegetround();
}

void write_mode(std::uint64_t mode) {
    std::fesetround(static_cast<int>(mode));
}

#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : saved_(read_mode()), saved_rounding_(std::fegetround()) {
    // On x86 the C library parses numbers by the x87 unit's rounding mode, which is not in the register
    // above.
    if (saved_rounding_ != FE_TONEAREST) std::fesetround(FE_TONEAREST);
    write_mode(standard_mode);
}

StandardFloatMode::~StandardFloatMode() {
    if (saved_rounding_ != FE_TONEAREST) std::fesetround(saved_rounding_);
    write_mode(saved_);
}

}  // namespace tafoni
