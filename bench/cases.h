#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::bench {

/// One thing to time. Cases of one `job` are compared with each other.
struct Case {
    std::string job;
    std::string name;
    double samples;
    /// Does the job once. `round` differs every time, so that no case can repeat itself.
    std::function<void(std::int64_t round)> run;
};

/// The names of the peers' cases start with these.
inline constexpr std::string_view fast_noise_name = "FastNoise2";
inline constexpr std::string_view libnoise_name = "libnoise";

std::vector<Case> terrain_cases();

}  // namespace tafoni::bench
