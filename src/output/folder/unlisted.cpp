#include "output/folder/unlisted.h"

#include <tafoni/core/error.h>

#include "core/parameter_tools.h"
#include "output/fingerprint.h"
#include "output/folder/saved_recipe.h"
#include "output/plan.h"

#include <algorithm>
#include <regex>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<fs::path>;

/// How far apart the files of one run, or of one copy, may have been written: so long, and a second more for
/// so many bytes.
constexpr std::chrono::seconds least_run_time(60);
constexpr std::uintmax_t bytes_per_second = 1 << 20;

/// Those in `folder / subfolder`, by their paths from `folder`.
Names files_matching(const fs::path& folder, const fs::path& subfolder, const std::string& pattern) {
    const std::regex expression(pattern);
    Names names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / subfolder, ignored)) {
        const fs::path name = entry.path().filename();
        if (std::regex_match(name.string(), expression)) names.push_back(subfolder / name);
    }
    return names;
}

void append(Names& names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
}

/// A kit's files are named after its rocks. No other usual set has parts.
Names rock_names(Recipe recipe) {
    for (const std::string& input : input_paths(recipe.parameters)) recipe.parameters.set(input, "");
    const Product product = recipe.generator->make(recipe.parameters, {});
    Names names;
    for (const PlannedFile& file :
         plan_files(product, usual_set_of(*recipe.generator, product), false, {{"./"}}))
        names.push_back(file.path.lexically_normal());
    return names;
}

/// Adds what --target gave: a window's rasters, whole or in tiles, and meshes to print.
void add_engine_names(const fs::path& folder, Names& names) {
    for (fs::path name : Names(names)) {
        if (name.extension() == ".glb") names.push_back(name.replace_extension(".stl"));
    }
    append(names, {guide_name, "merged.glb", "prototypes.glb"});
    append(names, files_matching(folder, "prototypes", R"(.*\.glb)"));
    append(names,
           files_matching(
               folder, "",
               R"((height|color|normal|weights(_rock|_plants|_soil|_snow)?)(_x?\d+_y?\d+)?\.(png|raw|exr))"));
}

Names usual_names(const fs::path& folder, const Recipe& recipe) {
    Names names = {recipe_name};
    for (const LayerInfo& layer : recipe.generator->layers) {
        const bool is_absent =
            layer.name == "scatter" && recipe.parameters.get("scatter").value == Value(std::int64_t{0});
        if (!layer.usual_file.empty() && !is_absent)
            append(names, {layer.usual_file, legend_beside(layer.usual_file)});
    }
    if (recipe.generator->name == "rock") append(names, rock_names(recipe));
    if (fs::exists(folder / guide_name)) add_engine_names(folder, names);
    return names;
}

/// Those of stored inputs, and of the layers that are written only when asked for.
Names other_names(const fs::path& folder, const Recipe& recipe) {
    Names names = files_matching(folder, "", R"(recipe\..+\.(tif|ply|geojson|png))");
    for (const LayerInfo& layer : recipe.generator->layers) {
        if (!layer.usual_file.empty()) continue;
        const std::string name(layer.name);
        append(names, files_matching(folder, "", name + R"(\.(tif|png|glb|csv|svg|geojson|legend\.json))"));
        for (const std::string& parts : {name, name + "s"})
            append(names, files_matching(folder, parts, R"(.*\.(glb|png))"));
    }
    return names;
}

/// When most of a set was written.
class RunTime {
public:
    RunTime(fs::path folder, const Names& set) : folder_(std::move(folder)) {
        std::vector<fs::file_time_type> times;
        std::uintmax_t bytes = 0;
        for (const fs::path& name : set) {
            if (!fs::is_regular_file(folder_ / name)) continue;
            times.push_back(fs::last_write_time(folder_ / name));
            bytes += fs::file_size(folder_ / name);
        }
        std::ranges::sort(times);
        middle_ = times.at((times.size() - 1) / 2);
        reach_ = least_run_time + std::chrono::seconds(bytes / bytes_per_second);
    }

    [[nodiscard]] bool wrote(const fs::path& name) const {
        return fs::is_regular_file(folder_ / name) &&
               std::chrono::abs(fs::last_write_time(folder_ / name) - middle_) <= reach_;
    }

private:
    fs::path folder_;
    fs::file_time_type middle_;
    std::chrono::seconds reach_;
};

bool has_inputs(const Parameters& parameters) {
    return std::ranges::any_of(input_paths(parameters), [&](const std::string& input) {
        return !parameters.input_file(input).path.empty();
    });
}

}  // namespace

Manifest infer_manifest(const fs::path& folder) try {
    if (!is_saved_recipe(folder / recipe_name)) return {};
    const Recipe recipe = load_recipe(folder / recipe_name);
    Manifest manifest;
    // Every usual set has a preview. Without one, the recipe came here alone.
    if (!fs::exists(folder / "preview.png")) return {"", {{recipe_name, {}}}};
    const Names set = usual_names(folder, recipe);
    const RunTime run(folder, set);
    for (const fs::path& name : other_names(folder, recipe)) {
        if (run.wrote(name)) manifest.files[name].request = Request::named;
    }
    for (const fs::path& name : set) {
        if (run.wrote(name)) manifest.files[name].request = Request::usual_set;
    }
    // Inputs would have to be read.
    if (!has_inputs(recipe.parameters)) manifest.world = world_of(recipe);
    return manifest;
} catch (const Error&) {
    return {};  // A recipe that does not open has been edited.
}

}  // namespace tafoni::folder
