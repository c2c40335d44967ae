// Control of the SIMD instruction set.
#pragma once

#include <string>
#include <string_view>

namespace tafoni {

/// Caps the vector width for the whole process: "scalar", "sse4", "avx2" or "avx512". It changes speed,
/// never results. Call it while no work is running.
void cap_simd(std::string_view widest);

/// The instruction set in use, for reports.
std::string active_simd();

}  // namespace tafoni
