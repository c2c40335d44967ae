// The terrain benchmark. Times every case several times in shuffled order, and prints each one's best time
// beside that of the fastest noise library. Google Benchmark's flags apply, such as --benchmark_filter=tile.
#include "cases.h"

#include <tafoni/core/simd.h>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

namespace tafoni::bench {
namespace {

/// Where FastNoise2 is not installed, its time is estimated as libnoise's divided by this.
constexpr double fast_noise_speedup = 39;

std::string label(const TerrainCase& timed) {
    return timed.job + "/" + timed.name;
}

/// Keeps the minimum time of each case, since interference from other processes only ever adds to it.
class BestTimes final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& best = nanoseconds_.try_emplace(run.run_name.function_name, 1e300).first->second;
            best = std::min(best, run.GetAdjustedRealTime());
        }
    }

    [[nodiscard]] std::optional<double> per_sample(const TerrainCase& timed) const {
        const auto found = nanoseconds_.find(label(timed));
        return found == nanoseconds_.end() ? std::nullopt : std::optional(found->second / timed.samples);
    }

private:
    std::map<std::string, double> nanoseconds_;
};

std::optional<double> fastest(const std::vector<TerrainCase>& cases, const BestTimes& times,
                              const std::string& job, std::string_view name) {
    std::optional<double> best;
    for (const TerrainCase& timed : cases) {
        const std::optional<double> time = times.per_sample(timed);
        if (time && timed.job == job && timed.name.starts_with(name))
            best = std::min(*time, best.value_or(*time));
    }
    return best;
}

std::string speed_against_baseline(const std::vector<TerrainCase>& cases, const BestTimes& times,
                                   const TerrainCase& timed) {
    const double time = *times.per_sample(timed);
    if (const auto baseline = fastest(cases, times, timed.job, fast_noise_name))
        return fmt::format("{:.3g}x", *baseline / time);
    const auto libnoise_time = fastest(cases, times, timed.job, libnoise_name);
    return libnoise_time ? fmt::format("~{:.3g}x", *libnoise_time / fast_noise_speedup / time) : "";
}

void print_table(const std::vector<TerrainCase>& cases, const BestTimes& times) {
    fmt::print("{}; speed is against the fastest FastNoise2 (~ marks an estimate from libnoise)\n",
               active_simd());
    fmt::print("{:<12}{:>12}{:>10}  {}\n", "job", "ns/sample", "speed", "case");
    for (const TerrainCase& timed : cases) {
        const std::optional<double> time = times.per_sample(timed);
        if (time)
            fmt::print("{:<12}{:>12.3f}{:>10}  {}\n", timed.job, *time,
                       speed_against_baseline(cases, times, timed), timed.name);
    }
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps what it registers.
int run(std::vector<char*> arguments) {
    std::vector<std::string> defaults = {"--benchmark_repetitions=7", "--benchmark_min_time=0.1",
                                         "--benchmark_enable_random_interleaving=true"};
    for (std::string& flag : defaults) arguments.insert(arguments.begin() + 1, flag.data());
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;
    if (const char* cap = std::getenv("TAFONI_SIMD")) cap_simd(cap);

    const std::vector<TerrainCase> cases = terrain_cases();
    std::int64_t round = 0;
    for (const TerrainCase& timed : cases) {
        benchmark::RegisterBenchmark(label(timed).c_str(), [&](benchmark::State& state) {
            while (state.KeepRunning()) timed.run(round++ % 1000000);
        })->UseRealTime();
    }
    BestTimes times;
    benchmark::RunSpecifiedBenchmarks(&times);
    print_table(cases, times);
    return 0;
}

}  // namespace
}  // namespace tafoni::bench

int main(int argc, char** argv) {
    try {
        return tafoni::bench::run({argv, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
