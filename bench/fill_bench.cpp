// Times fillings, each run in a process of its own so that its peak memory can be read. Rounds are
// interleaved, and each case's best time is kept. Any arguments are the command line of another program to
// compare with, which must place the same million circles.
#include "grid_rejection.h"
#include "status.h"
#include "timing.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace tafoni::bench {
namespace {

constexpr int default_rounds = 9;

struct FillCase {
    std::string name;
    std::int64_t count;
    std::function<void()> run;
    int rounds = default_rounds;
};

struct Measurement {
    double seconds = 1e300;
    double bytes = 0;
};

FillParams circles(std::int64_t count) {
    return {.periodic = true, .exponent = 1.3, .first_index = 4, .count = count};
}

Filling fill_completely(const FillParams& params, int threads) {
    const Context context = {make_executor(threads)};
    Filling filling = fill_space(FillPlan(params, context), context);
    if (filling.end != FillEnd::complete) throw std::runtime_error(filling.shortfall());
    return filling;
}

FillCase filling_case(std::string name, const FillParams& params, int threads = 1,
                      int rounds = default_rounds) {
    return {std::move(name), params.count.value_or(0), [=] { fill_completely(params, threads); }, rounds};
}

FillCase shape_case(std::string name, ShapeKind kind, std::int64_t count) {
    return filling_case(std::move(name), {.shapes = {{.kind = kind}}, .count = count}, 1, 3);
}

FillCase rejection_case(std::string name, std::int64_t count, int rounds) {
    return {std::move(name), count,
            [=] { fill_by_grid_rejection(FillPlan(circles(count), {make_executor(1)})); }, rounds};
}

std::vector<FillCase> cases_of(char** baseline_command) {
    std::vector<FillCase> cases = {filling_case("1e5 circles", circles(100000)),
                                   filling_case("1e6 circles", circles(1000000)),
                                   filling_case("1e6 circles, two threads", circles(1000000), 2),
                                   filling_case("1e7 circles", circles(10000000), 1, 2),
                                   rejection_case("1e5 circles, plain rejection", 100000, 3),
                                   rejection_case("1e6 circles, plain rejection", 1000000, 2),
                                   shape_case("1e6 segments", ShapeKind::segment, 1000000),
                                   shape_case("1e5 squares", ShapeKind::square, 100000),
                                   shape_case("1e4 stars", ShapeKind::star, 10000),
                                   shape_case("1e5 spheres", ShapeKind::sphere, 100000),
                                   shape_case("1e4 tori", ShapeKind::torus, 10000)};
    if (*baseline_command) {
        const auto run = [baseline_command] {
            if (std::freopen("/dev/null", "w", stdout)) execvp(*baseline_command, baseline_command);
            throw std::runtime_error(fmt::format("Cannot run {}.", *baseline_command));
        };
        cases.push_back({"1e6 circles, peer", 1000000, run, 3});
    }
    return cases;
}

/// Runs `work` and exits the process.
[[noreturn]] void run_and_exit(const std::function<void()>& work) {
    const int status = exit_status_of(work);
    std::fflush(stdout);
    _exit(status);
}

void measure(const FillCase& timed, Measurement& best) {
    const auto start = Clock::now();
    const pid_t child = fork();
    if (child == 0) run_and_exit(timed.run);
    int status = 0;
    rusage usage = {};
    if (wait4(child, &status, 0, &usage) < 0 || status != 0)
        throw std::runtime_error(timed.name + " failed.");
    best = {std::min(best.seconds, seconds_since(start)),
            std::max(best.bytes, 1024.0 * static_cast<double>(usage.ru_maxrss))};
}

void print_ratios(const std::map<std::string, Measurement>& times) {
    const auto print = [&](const std::string& slow, const std::string& fast) {
        if (times.contains(slow))
            fmt::print("{:>6.2f}  {} / {}\n", times.at(slow).seconds / times.at(fast).seconds, slow, fast);
    };
    print("1e6 circles", "1e5 circles");
    print("1e6 circles", "1e6 circles, two threads");
    print("1e5 circles, plain rejection", "1e5 circles");
    print("1e6 circles, plain rejection", "1e6 circles");
    print("1e6 circles, peer", "1e6 circles");
}

/// Repeats Dunham and Shier's run of a million circles, and compares it with their published results.
void repeat_published_run() {
    constexpr double published_trials = 1690697421;
    const Filling filling =
        fill_completely({.size = BoxSize{24}, .exponent = 1.3, .first_index = 1, .count = 1000000}, 1);
    const std::vector<double>& radii = filling.placements.scales;
    fmt::print(
        "Published run: radii {:.4f} to {:.8f} (6.828 to 0.00086), {:.4g} trials ({:.4g}), coverage {:.5f}\n",
        radii.front(), radii.back(), filling.trials, published_trials, filling.summary().coverage);
    if (std::abs(filling.trials / published_trials - 1) > 0.01)
        throw std::runtime_error("The trials differ by over 1%.");
}

void run(char** baseline_command) {
    const std::vector<FillCase> cases = cases_of(baseline_command);
    std::map<std::string, Measurement> times;
    for (int round = 0; round < default_rounds; ++round) {
        for (const FillCase& timed : cases) {
            if (round < timed.rounds) measure(timed, times[timed.name]);
        }
    }
    fmt::print("{:>9}{:>14}  case\n", "seconds", "bytes a shape");
    for (const FillCase& timed : cases) {
        const auto [seconds, bytes] = times[timed.name];
        fmt::print("{:>9.3f}{:>14.0f}  {}\n", seconds, bytes / static_cast<double>(timed.count), timed.name);
    }
    print_ratios(times);
    repeat_published_run();
}

}  // namespace
}  // namespace tafoni::bench

int main(int /*argc*/, char** argv) {
    tafoni::bench::run_and_exit([argv] { tafoni::bench::run(argv + 1); });
}
