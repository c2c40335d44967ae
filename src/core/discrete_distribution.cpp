#include "core/discrete_distribution.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace tafoni {

DiscreteDistribution::DiscreteDistribution(std::vector<double> weights) : running_sums_(std::move(weights)) {
    assert(!running_sums_.empty());
    std::partial_sum(running_sums_.begin(), running_sums_.end(), running_sums_.begin());
}

std::size_t DiscreteDistribution::pick(double u) const {
    // The search leaves out the last sum, so that rounding can never give an index past the end.
    return std::upper_bound(running_sums_.begin(), running_sums_.end() - 1, u * running_sums_.back()) -
           running_sums_.begin();
}

}  // namespace tafoni
