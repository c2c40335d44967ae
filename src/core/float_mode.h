#pragma once

#include <cstdint>

namespace tafoni {

/// Puts this thread in IEEE 754's default mode while it lives. Games often flush denormals to zero, which
/// would change results. Every public entry that computes, and every parallel task, holds one.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t saved_;
};

}  // namespace tafoni
