// A level's whole export for Unreal, against its heightmap alone. Each run starts from a new world, on all
// threads.
#include <tafoni/output/target.h>
#include <tafoni/recipe/presets.h>

#include "platform/utf8.h"
#include "status.h"
#include "timing.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace tafoni::bench {
namespace {

constexpr int level_rounds = 5;

using Settings = std::vector<std::pair<std::string, std::string>>;

struct LevelCase {
    std::string name;
    std::string layer;
    std::string file;  ///< Empty for a folder.
    Settings settings;
    double best = 1e9;
};

double time_export(const LevelCase& timed, const std::string& spacing) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / path_from_utf8(fmt::format("tafoni-bench-{}", getpid()));
    const Generator& generator = find_generator("terrain");
    Recipe recipe = {&generator, preset_parameters(generator, "alps")};
    recipe.parameters.set("samples", "2017");
    recipe.parameters.set("spacing", spacing);
    for (const auto& [name, text] : timed.settings) recipe.parameters.set(name, text);
    const double seconds = seconds_of([&] {
        save_for({Engine::unreal}, recipe, generator.make(recipe.parameters, {}),
                 {{folder / path_from_utf8(timed.file), timed.layer}});
    });
    std::filesystem::remove_all(folder);
    return seconds;
}

void compare_exports(const std::string& spacing) {
    std::vector<LevelCase> cases = {
        {"heights alone", "height", "height.png", {}},
        {"the set, without textures", "", "", {{"texture-pixels", "0"}}},
        {"that, with boulders",
         "",
         "",
         {{"texture-pixels", "0"}, {"scatter", "boulders"}, {"scatter.0.pixels", "0"}}},
        {"the textures", "textures", "", {}}};
    for (int round = 0; round < level_rounds; ++round) {
        for (LevelCase& timed : cases) timed.best = std::min(timed.best, time_export(timed, spacing));
    }
    fmt::print("2017 x 2017 samples, {} m apart\n", spacing);
    for (const LevelCase& timed : cases)
        fmt::print("  {:<28}{:6.2f} s {:6.1f} times\n", timed.name, timed.best,
                   timed.best / cases.front().best);
}

void run() {
    for (const char* spacing : {"1", "4"}) compare_exports(spacing);
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
