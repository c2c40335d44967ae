// The processor's floating-point control register: rounding mode and flush-to-zero.
#pragma once

#include <cstdint>

namespace tafoni {

/// Puts this thread in IEEE 754's default mode for the object's lifetime. Games often flush denormals to
/// zero, which would change results. Every public function that computes, and every parallel task, creates
/// one.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    std::uint64_t saved_;  ///< The control register's earlier value.
    int saved_rounding_;
};

}  // namespace tafoni
