#include "output/folder/unlisted.h"

#include <tafoni/core/error.h>

#include "core/parameter_tools.h"
#include "output/bake/folder.h"
#include "output/plan.h"
#include "recipe/saved_mark.h"

#include <fstream>
#include <regex>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

/// The recipe was written last, but a copy or a checkout dates files in an order of its own.
constexpr std::chrono::minutes copying_time(1);

bool opens_with(const fs::path& path, std::string_view text) {
    std::string start(text.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == text;
}

/// A kit's files are named after its rocks. No other usual set has parts.
void add_rock_names(Recipe recipe, std::vector<fs::path>& names) {
    for (const std::string& input : input_paths(recipe.parameters)) recipe.parameters.set(input, "");
    const Product product = recipe.generator->make(recipe.parameters, {});
    for (const PlannedFile& file :
         plan_files(product, usual_set_of(*recipe.generator, product), false, {{"./"}}))
        names.push_back(file.path.lexically_normal());
}

/// Those that --target gave a window's rasters, whole or in tiles.
void add_engine_names(const fs::path& folder, std::vector<fs::path>& names) {
    if (!opens_with(folder / guide_name, "To import into ")) return;
    names.emplace_back(guide_name);
    const std::regex raster(
        R"((height|color|normal|weights(_rock|_plants|_soil|_snow)?)(_x?\d+_y?\d+)?\.(png|raw|exr))");
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (std::regex_match(entry.path().filename().string(), raster))
            names.push_back(entry.path().filename());
    }
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "prototypes", ignored)) {
        if (entry.path().extension() == ".glb") names.push_back(entry.path().lexically_relative(folder));
    }
    names.insert(names.end(), {"mesh.stl", "merged.glb", "prototypes.glb"});
}

std::vector<fs::path> usual_names(const fs::path& folder) {
    const Recipe recipe = load_recipe(folder / recipe_name);
    std::vector<fs::path> names;
    for (const LayerInfo& layer : recipe.generator->layers) {
        const bool is_absent =
            layer.name == "scatter" && recipe.parameters.get("scatter").value == Value(std::int64_t{0});
        if (layer.usual_file.empty() || is_absent) continue;
        names.insert(names.end(), {layer.usual_file, legend_beside(layer.usual_file)});
    }
    for (const std::string& input : input_paths(recipe.parameters)) {
        const fs::path name = fs::path(recipe.parameters.input_file(input).path).lexically_relative(folder);
        if (name.stem() == fs::path(recipe_name).replace_extension(input) && !name.has_parent_path())
            names.push_back(name);
    }
    if (recipe.generator->name == "rock") add_rock_names(recipe, names);
    add_engine_names(folder, names);
    return names;
}

}  // namespace

bool is_saved_recipe(const fs::path& path) {
    return opens_with(path, saved_mark);
}

UnlistedSet::UnlistedSet(fs::path folder) : folder_(std::move(folder)) {
    std::error_code error;
    if (!is_saved_recipe(folder_ / recipe_name) || fs::exists(folder_ / bake::mark_file, error)) return;
    std::vector<fs::path> names;
    try {
        names = usual_names(folder_);
    } catch (const Error&) {
        return;  // A recipe that does not open has been edited.
    }
    names.emplace_back(recipe_name);
    last_time_ = fs::last_write_time(folder_ / recipe_name) + copying_time;
    for (const fs::path& name : names) {
        const fs::file_time_type time = fs::last_write_time(folder_ / name, error);
        if (error || time > last_time_) continue;
        files_.insert(name);
        first_time_ = std::min(first_time_, time - copying_time);
    }
}

bool UnlistedSet::is_as_old(const fs::path& name) const {
    std::error_code ignored;
    const fs::file_time_type time = fs::last_write_time(folder_ / name, ignored);
    return time >= first_time_ && time <= last_time_;
}

}  // namespace tafoni::folder
