// Times trees against Blender's Sapling add-on, on one thread. The cases are interleaved, so that a noisy
// machine slows all alike, and the best round of each is reported.
#include "blender.h"
#include "status.h"
#include "timing.h"

#include <tafoni/plant/plant.h>
#include <tafoni/recipe/plant_recipe.h>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <cmath>

namespace tafoni::bench {
namespace {

constexpr int rounds = 5;
constexpr int trees = 20;
/// As many as Sapling makes here.
constexpr int triangles = 21000;

double seconds_for_each_tree(const PlantParams& params) {
    return seconds_of([&] {
               for (int index = 0; index < trees; ++index) const Plant tree(params, index);
           }) /
           trees;
}

void run() {
    constexpr std::array presets = {"oak", "birch", "pine", "spruce", "acacia"};
    double sapling = INFINITY;
    // One mesh, the preset's own levels of detail, and its maps.
    std::vector<glm::dvec3> best(presets.size(), glm::dvec3(INFINITY));
    std::vector<std::size_t> made(presets.size());
    for (int round = 0; round < rounds; ++round) {
        sapling = std::min(sapling, blender_seconds("blender_trees.py", trees));
        for (std::size_t i = 0; i < presets.size(); ++i) {
            const PlantParams whole = {.kind = plant_kind(presets[i])};
            PlantParams one_mesh = whole;
            one_mesh.kind.detail = {{triangles}, false};
            made[i] = Plant(one_mesh).mesh()->triangles.size();
            best[i] = glm::min(best[i], {seconds_for_each_tree(one_mesh), seconds_for_each_tree(whole),
                                         seconds_of([&] { plant_materials(whole, one_thread()); })});
        }
    }
    fmt::print("Sapling {:.1f} ms\n\npreset  triangles mesh ms  times as fast  all levels ms  maps ms\n",
               1000 * sapling);
    for (std::size_t i = 0; i < presets.size(); ++i)
        fmt::print("{:<8}{:9}{:8.1f}{:15.1f}{:15.1f}{:9.0f}\n", presets[i], made[i], 1000 * best[i].x,
                   sapling / best[i].x, 1000 * best[i].y, 1000 * best[i].z);
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
