// Times rocks against Blender's Rock Generator, on one thread. The cases are interleaved, so that a noisy
// machine slows all alike, and the best round of each is reported.
#include "blender.h"
#include "status.h"
#include "timing.h"

#include <tafoni/rock/mining.h>
#include <tafoni/rock/physics.h>
#include <tafoni/rock/rock.h>

#include <fmt/format.h>

namespace tafoni::bench {
namespace {

constexpr int rounds = 5;
constexpr int rocks = 100;
constexpr int triangles = 4200;

struct RockCase {
    std::string name;
    /// Returns the seconds per rock.
    std::function<double()> time;
    double best = 1e9;
};

std::function<double()> mean_time_of(int count, const std::function<void(int index)>& work) {
    return [=] {
        const auto start = Clock::now();
        for (int index = 0; index < count; ++index) work(index);
        return seconds_since(start) / count;
    };
}

void run() {
    const RockParams untextured = {.detail = {{triangles}, 0}};
    const RockParams finest = {.detail = {{200000}, 0}};
    std::vector<Rock> prebuilt;
    prebuilt.reserve(rocks);
    for (int index = 0; index < rocks; ++index)
        prebuilt.emplace_back(RockParams{.detail = {{triangles}}}, index);

    const auto build = [](const RockParams& params) {
        return [params](int index) { const Rock rock(params, index); };
    };
    std::vector<RockCase> cases = {
        {"Blender's Rock Generator", [] { return blender_seconds("blender_rocks.py", rocks); }},
        {"a rock of 4,200 triangles", mean_time_of(rocks, build(untextured))},
        {"breaking it into 16", mean_time_of(rocks,
                                             [&](int i) {
                                                 break_mesh(*prebuilt[i].mesh(), {.fragments = 16}, Random(i),
                                                            prebuilt[i].fresh_uvs(), one_thread());
                                             })},
        {"its collider", mean_time_of(rocks, [&](int i) { convex_collider(*prebuilt[i].mesh()); })},
        {"its three maps, 1024 wide",
         mean_time_of(4, [&](int i) { const Material maps = prebuilt[i].material(0, {}, one_thread()); })},
        {"a rock of 200,000 triangles", mean_time_of(4, build(finest))},
    };
    for (int round = 0; round < rounds; ++round) {
        for (RockCase& timed : cases) timed.best = std::min(timed.best, timed.time());
    }
    for (const RockCase& timed : cases)
        fmt::print("{:<30}{:9.2f} ms {:8.3f} Blender rocks\n", timed.name, 1000 * timed.best,
                   timed.best / cases.front().best);
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
