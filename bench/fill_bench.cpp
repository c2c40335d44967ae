// Times fillings, each run in a process of its own so that its peak memory can be read. Rounds are
// interleaved, and the best of each case is kept. Any arguments are a peer's command, which must fill the
// same million circles.
#include "grid_rejection.h"
#include "status.h"
#include "timing.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace tafoni::bench {
namespace {

constexpr int usual_rounds = 9;

struct Case {
    std::string name;
    std::int64_t count;
    std::function<void()> run;
    int rounds = usual_rounds;
};

struct Best {
    double seconds = 1e300;
    double bytes = 0;
};

FillParams circles(std::int64_t count) {
    return {.periodic = true, .exponent = 1.3, .first_index = 4, .count = count};
}

Filling fill_whole(const FillParams& params, int threads) {
    const Context context = {make_executor(threads)};
    Filling filling = fill_space(FillPlan(params, context), context);
    if (filling.end != FillEnd::complete) throw std::runtime_error(filling.shortfall());
    return filling;
}

Case filling_case(std::string name, const FillParams& params, int threads = 1, int rounds = usual_rounds) {
    return {std::move(name), params.count.value_or(0), [=] { fill_whole(params, threads); }, rounds};
}

Case shape_case(std::string name, ShapeKind kind, std::int64_t count) {
    return filling_case(std::move(name), {.shapes = {{.kind = kind}}, .count = count}, 1, 3);
}

Case rejection_case(std::string name, std::int64_t count, int rounds) {
    return {std::move(name), count,
            [=] { fill_by_grid_rejection(FillPlan(circles(count), {make_executor(1)})); }, rounds};
}

std::vector<Case> cases_of(char** peer) {
    std::vector<Case> cases = {filling_case("1e5 circles", circles(100000)),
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
    if (*peer) {
        const auto run = [peer] {
            if (std::freopen("/dev/null", "w", stdout)) execvp(*peer, peer);
            throw std::runtime_error(fmt::format("Cannot run {}.", *peer));
        };
        cases.push_back({"1e6 circles, peer", 1000000, run, 3});
    }
    return cases;
}

/// Runs `work` and ends the process.
[[noreturn]] void finish_with(const std::function<void()>& work) {
    const int status = status_of(work);
    std::fflush(stdout);
    _exit(status);
}

void measure(const Case& timed, Best& best) {
    const auto start = Clock::now();
    const pid_t child = fork();
    if (child == 0) finish_with(timed.run);
    int status = 0;
    rusage usage = {};
    if (wait4(child, &status, 0, &usage) < 0 || status != 0)
        throw std::runtime_error(timed.name + " failed.");
    best = {std::min(best.seconds, seconds_since(start)),
            std::max(best.bytes, 1024.0 * static_cast<double>(usage.ru_maxrss))};
}

void print_ratios(const std::map<std::string, Best>& times) {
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

/// Dunham and Shier's million circles, against the figures that they published.
void repeat_published_run() {
    constexpr double published_trials = 1690697421;
    const Filling filling =
        fill_whole({.size = BoxSize{24}, .exponent = 1.3, .first_index = 1, .count = 1000000}, 1);
    const std::vector<double>& radii = filling.placements.scales;
    fmt::print(
        "Published run: radii {:.4f} to {:.8f} (6.828 to 0.00086), {:.4g} trials ({:.4g}), coverage {:.5f}\n",
        radii.front(), radii.back(), filling.trials, published_trials, filling.summary().coverage);
    if (std::abs(filling.trials / published_trials - 1) > 0.01)
        throw std::runtime_error("The trials differ by over 1%.");
}

void run(char** peer) {
    const std::vector<Case> cases = cases_of(peer);
    std::map<std::string, Best> times;
    for (int round = 0; round < usual_rounds; ++round) {
        for (const Case& timed : cases) {
            if (round < timed.rounds) measure(timed, times[timed.name]);
        }
    }
    fmt::print("{:>9}{:>14}  case\n", "seconds", "bytes a shape");
    for (const Case& timed : cases) {
        const auto [seconds, bytes] = times[timed.name];
        fmt::print("{:>9.3f}{:>14.0f}  {}\n", seconds, bytes / static_cast<double>(timed.count), timed.name);
    }
    print_ratios(times);
    repeat_published_run();
}

}  // namespace
}  // namespace tafoni::bench

int main(int /*argc*/, char** argv) {
    tafoni::bench::finish_with([argv] { tafoni::bench::run(argv + 1); });
}
