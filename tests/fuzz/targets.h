// One fuzz target for each parser that is the project's own. scripts/fuzz runs them.
#pragma once

#include <span>
#include <string_view>

namespace tafoni::test {

struct FuzzTarget {
    /// Also its folder in tests/fuzz/corpus.
    std::string_view name;
    /// Throws an Error for bytes that it refuses, and a std::logic_error if what it accepted is unsound.
    void (*read)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

/// False if the bytes were refused with an Error. Any other exception is a finding, and passes through.
bool accepts(const FuzzTarget& target, std::string_view bytes);

}  // namespace tafoni::test
