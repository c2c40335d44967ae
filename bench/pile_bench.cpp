// Times piles against Blender's rigid-body simulation, on one thread. Every round starts from scratch, and
// the best is reported.
#include "blender.h"
#include "status.h"
#include "timing.h"

#include <tafoni/pile/pile.h>

#include <fmt/format.h>

#include <cmath>

namespace tafoni::bench {
namespace {

constexpr int triangles = 200;

struct Timing {
    std::size_t rocks = 0;
    std::size_t shapes = 0;
    std::size_t inner_shapes = 0;
    double placing = 1e9;
    /// Seconds for placing, plus building a mesh for every shape.
    double total = 1e9;
};

/// One thread, with a memory budget for a million rocks.
const Context& large_memory_context() {
    static const Context context = {make_executor(1), std::size_t{8} << 30};
    return context;
}

/// The default heap, widened until it has just over `rocks` rocks.
PileParams heap_of(double rocks) {
    PileParams params;
    for (double width = 6;;) {
        params.site.size = BoxSize{width};
        const double ratio =
            static_cast<double>(Pile(params, large_memory_context()).placements().size()) / rocks;
        if (ratio >= 1 && ratio < 1.02) return params;
        width *= std::pow(1.01 / ratio, 0.3);
    }
}

void time_once(const PileParams& params, Timing& best) {
    const auto start = Clock::now();
    const Pile pile(params, large_memory_context());
    const double placing = seconds_since(start);
    const Scene scene = pile.scene(triangles, nullptr, large_memory_context());
    best = {scene.nodes.size(), pile.shapes(), pile.inner_shapes(), std::min(best.placing, placing),
            std::min(best.total, seconds_since(start))};
}

void run() {
    const std::array heaps = {heap_of(1e3), heap_of(1e5), heap_of(1e6)};
    std::array<Timing, heaps.size()> best;
    double blender = 1e9;
    for (int round = 0; round < 2; ++round) {
        for (int repeat = 0; repeat < 2; ++repeat) {
            for (std::size_t i = 0; i < heaps.size(); ++i) time_once(heaps[i], best[i]);
        }
        blender = std::min(blender, blender_seconds("blender_drop.py", 1000));
    }
    fmt::print("Blender drops 1000 rocks in {:.1f} s\n{:>9}{:>9}{:>9}{:>11}{:>11}{:>12}\n", blender, "rocks",
               "shapes", "inner", "placing", "meshed", "of Blender");
    for (const auto& [rocks, shapes, inner_shapes, placing, total] : best)
        fmt::print("{:9}{:9}{:9}{:9.3f} s{:9.3f} s{:11.2f}%\n", rocks, shapes, inner_shapes, placing, total,
                   100 * total / blender);
    fmt::print("From 10^5 to 10^6 rocks, placing takes {:.1f} times as long, and the whole {:.1f} times\n",
               best[2].placing / best[1].placing, best[2].total / best[1].total);
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
