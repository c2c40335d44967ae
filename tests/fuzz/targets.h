// One fuzz target for each parser that is the project's own. scripts/fuzz runs them.
#pragma once

#include <span>
#include <string_view>

namespace tafoni::test {

struct FuzzTarget {
    /// Also the name of the target's folder in tests/fuzz/corpus.
    std::string_view name;
    /// Throws an Error for bytes that the parser rejects, and a std::logic_error if an accepted result is
    /// invalid.
    void (*read)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

/// Returns false if the target throws an Error. Any other exception is a bug, and propagates.
bool accepts(const FuzzTarget& target, std::string_view bytes);

}  // namespace tafoni::test
