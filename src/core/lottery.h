#pragma once

#include <cstddef>
#include <vector>

namespace tafoni {

/// Picks by weight.
class Lottery {
public:
    /// The weights are not negative, and not all 0.
    explicit Lottery(std::vector<double> weights);

    /// For `chance` from 0 to under 1.
    [[nodiscard]] std::size_t pick(double chance) const;

private:
    std::vector<double> running_sums_;
};

}  // namespace tafoni
