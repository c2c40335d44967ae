#include "core/lottery.h"

#include <algorithm>
#include <numeric>

namespace tafoni {

Lottery::Lottery(std::vector<double> weights) : running_sums_(std::move(weights)) {
    std::partial_sum(running_sums_.begin(), running_sums_.end(), running_sums_.begin());
}

std::size_t Lottery::pick(double chance) const {
    return std::upper_bound(running_sums_.begin(), running_sums_.end() - 1, chance * running_sums_.back()) -
           running_sums_.begin();
}

}  // namespace tafoni
