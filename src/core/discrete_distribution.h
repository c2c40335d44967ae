// Weighted random choice, by inverting the cumulative distribution.
#pragma once

#include <cstddef>
#include <vector>

namespace tafoni {

class DiscreteDistribution {
public:
    /// No weight may be negative, and at least one must be positive.
    explicit DiscreteDistribution(std::vector<double> weights);

    /// The index that a uniform number `u`, in [0, 1), picks.
    [[nodiscard]] std::size_t pick(double u) const;

private:
    std::vector<double> running_sums_;
};

}  // namespace tafoni
