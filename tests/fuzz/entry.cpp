// libFuzzer's entry point, for the target that TAFONI_FUZZ_TARGET names.
#include "fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

using tafoni::test::FuzzTarget;

const FuzzTarget& chosen_target() {
    const char* name = std::getenv("TAFONI_FUZZ_TARGET");
    const std::span<const FuzzTarget> targets = tafoni::test::fuzz_targets();
    const auto found = std::ranges::find(targets, name ? name : "", &FuzzTarget::name);
    if (found != targets.end()) return *found;
    std::fputs("Set TAFONI_FUZZ_TARGET to the name of a folder in tests/fuzz/corpus.\n", stderr);
    std::_Exit(2);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const FuzzTarget& target = chosen_target();
    accepts(target, {reinterpret_cast<const char*>(data), size});
    return 0;
}
