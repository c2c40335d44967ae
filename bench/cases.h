// The list of cases that `tafoni_bench` times.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::bench {

/// One benchmark case. Cases with the same `job` are compared with each other.
struct TerrainCase {
    std::string job;
    std::string name;
    double samples;
    /// Does the job once. `round` differs on every call, so that no case can reuse a cached result.
    std::function<void(std::int64_t round)> run;
};

/// The name prefixes of the cases that time other libraries.
inline constexpr std::string_view fast_noise_name = "FastNoise2";
inline constexpr std::string_view libnoise_name = "libnoise";

std::vector<TerrainCase> terrain_cases();

}  // namespace tafoni::bench
