// Caps and reports the instruction set that Highway dispatches to.
#include <tafoni/core/simd.h>

#include "core/text.h"

#include <hwy/targets.h>

#include <array>

namespace tafoni {
namespace {

constexpr std::array<std::string_view, 4> simd_names = {"scalar", "sse4", "avx2", "avx512"};
/// For each name, the mask of the targets to disable. Highway gives better targets lower bits, so a target's
/// bit minus 1 covers all better ones.
constexpr std::array<std::int64_t, 4> wider_targets = {HWY_EMU128 - 1, HWY_SSE4 - 1, HWY_AVX2 - 1, 0};

}  // namespace

void cap_simd(std::string_view widest) {
    hwy::DisableTargets(wider_targets[choose(widest, simd_names, "vector width")]);
}

std::string active_simd() {
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    // SupportedTargets() resets Highway's dispatch to everything that the processor supports, so apply the
    // cap again.
    hwy::GetChosenTarget().Update(targets);
    // The best target is the lowest set bit.
    const std::int64_t best = targets & -targets;
    if (best == HWY_AVX3) return "avx512";
    return best == HWY_EMU128 ? "scalar" : lower_case(hwy::TargetName(best));
}

}  // namespace tafoni
