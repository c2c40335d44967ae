#include <tafoni/core/simd.h>

#include "core/text.h"

#include <hwy/targets.h>

#include <array>

namespace tafoni {
namespace {

constexpr std::array<std::string_view, 4> names = {"scalar", "sse4", "avx2", "avx512"};
/// Highway gives better targets lower bits, so each mask holds all that beat the named one.
constexpr std::array<std::int64_t, 4> wider = {HWY_EMU128 - 1, HWY_SSE4 - 1, HWY_AVX2 - 1, 0};

}  // namespace

void cap_simd(std::string_view widest) {
    hwy::DisableTargets(wider[choose(widest, names, "vector width")]);
}

std::string active_simd() {
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    // Asking resets Highway's choice to all that the processor has, so restore the cap.
    hwy::GetChosenTarget().Update(targets);
    const std::int64_t best = targets & -targets;
    if (best == HWY_AVX3) return "avx512";
    return best == HWY_EMU128 ? "scalar" : lower_case(hwy::TargetName(best));
}

}  // namespace tafoni
