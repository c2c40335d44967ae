#include "output/folder/infer_manifest.h"

#include <tafoni/core/error.h>

#include "core/parameter_tools.h"
#include "output/fingerprint.h"
#include "output/folder/saved_recipe.h"
#include "output/folder/window_text.h"
#include "output/plan.h"
#include "platform/utf8.h"

#include <algorithm>
#include <regex>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;
using FileNames = std::vector<fs::path>;

/// Files count as written (or copied) together if their modification times are close to the median:
///   |time - median| <= min_run_time + total bytes / bytes_per_second.
constexpr std::chrono::seconds min_run_time(60);
constexpr std::uintmax_t bytes_per_second = 1 << 20;

/// The files in `folder / subfolder` whose names match the regular expression, relative to `folder`.
FileNames files_matching(const fs::path& folder, const fs::path& subfolder, const std::string& pattern) {
    const std::regex expression(pattern);
    FileNames names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / subfolder, ignored)) {
        const fs::path name = entry.path().filename();
        if (std::regex_match(to_utf8(name), expression)) names.push_back(subfolder / name);
    }
    return names;
}

void append(FileNames& names, const FileNames& more) {
    names.insert(names.end(), more.begin(), more.end());
}

/// The files of a kit. They are named after its members, so the generator must be asked for them.
FileNames kit_names(Recipe recipe) {
    for (const std::string& input : input_paths(recipe.parameters)) recipe.parameters.set(input, "");
    const Product product = recipe.generator->make(recipe.parameters, {});
    FileNames names;
    for (const PlannedFile& file :
         plan_files(product, default_set_of(*recipe.generator, product), false, {{"./"}}))
        names.push_back(file.path.lexically_normal());
    return names;
}

/// Adds the names of the files that an export to an engine writes: the terrain's rasters, whole or tiled, the
/// import guide, and extra meshes.
void add_engine_names(const fs::path& folder, FileNames& names) {
    for (fs::path name : FileNames(names)) {
        if (name.extension() == ".glb") names.push_back(name.replace_extension(".stl"));
    }
    append(names, {guide_name, "merged.glb", "prototypes.glb"});
    append(names, {"lake-mesh.glb", "river-mesh.glb", "splines.csv"});
    append(names, files_matching(folder, "prototypes", R"(.*\.glb)"));
    append(names, files_matching(folder, "textures",
                                 R"([a-z-]+_(color|normal|orm|height|mask)\.png|tile_sizes\.csv)"));
    append(names,
           files_matching(folder, "",
                          R"((slope|curvature|occlusion|sediment|wetness|shore|streams|canopy|control|)"
                          R"(landmarks|materials_([a-z-]+|\d))(_x?\d+_y?\d+)?\.(png|exr))"));
    append(names,
           files_matching(
               folder, "",
               R"((height|color|normal|weights(_rock|_plants|_soil|_snow)?)(_x?\d+_y?\d+)?\.(png|raw|exr))"));
}

/// The names of the default set: the files that a run writes when the user names only a folder.
FileNames default_set_names(const fs::path& folder, const Recipe& recipe) {
    FileNames names = {recipe_name};
    for (const LayerInfo& layer : recipe.generator->layers) {
        const bool is_disabled =
            layer.name == "scatter" && recipe.parameters.get("scatter").value == Value(std::int64_t{0});
        if (!layer.usual_file.empty() && !is_disabled)
            append(names,
                   {path_from_utf8(layer.usual_file), legend_beside(path_from_utf8(layer.usual_file))});
    }
    if (makes_kits(*recipe.generator)) append(names, kit_names(recipe));
    if (recipe.generator->name == "pile")
        append(names, files_matching(folder, "", R"(shell\.glb|(mesh|shell)_LOD\d+\.glb)"));
    if (fs::exists(folder / guide_name)) add_engine_names(folder, names);
    return names;
}

/// The names of input files stored beside the recipe, and of the layers that are written only on request.
FileNames optional_file_names(const fs::path& folder, const Recipe& recipe) {
    FileNames names = files_matching(folder, "", R"(recipe\..+\.(tif|ply|geojson|png))");
    for (const LayerInfo& layer : recipe.generator->layers) {
        if (!layer.usual_file.empty()) continue;
        const std::string name(layer.name);
        append(names, files_matching(folder, "", name + R"(\.(tif|png|glb|csv|svg|geojson|legend\.json))"));
        // A layer that is split into several files has a subfolder, named in the singular or the plural.
        for (const std::string& parts : {name, name + "s"})
            append(names, files_matching(folder, path_from_utf8(parts), R"(.*\.(glb|png))"));
    }
    return names;
}

/// The period in which a set of files was written, centred on their median modification time.
class WritePeriod {
public:
    WritePeriod(fs::path folder, const FileNames& set) : folder_(std::move(folder)) {
        std::vector<fs::file_time_type> times;
        std::uintmax_t bytes = 0;
        for (const fs::path& name : set) {
            if (!fs::is_regular_file(folder_ / name)) continue;
            times.push_back(fs::last_write_time(folder_ / name));
            bytes += fs::file_size(folder_ / name);
        }
        std::ranges::sort(times);
        median_ = times.at((times.size() - 1) / 2);
        tolerance_ = min_run_time + std::chrono::seconds(bytes / bytes_per_second);
    }

    [[nodiscard]] bool contains(const fs::path& name) const {
        return fs::is_regular_file(folder_ / name) &&
               std::chrono::abs(fs::last_write_time(folder_ / name) - median_) <= tolerance_;
    }

private:
    fs::path folder_;
    fs::file_time_type median_;
    std::chrono::seconds tolerance_;
};

bool has_inputs(const Parameters& parameters) {
    return !input_paths(parameters).empty();
}

}  // namespace

Manifest infer_manifest(const fs::path& folder) try {
    if (!is_saved_recipe(folder / recipe_name)) return {};
    const Recipe recipe = load_recipe(folder / recipe_name);
    Manifest manifest;
    // Every default set has a preview. Without one, the recipe was saved here alone.
    if (!fs::exists(folder / "preview.png")) return {.files = {{recipe_name, {}}}};
    const FileNames set = default_set_names(folder, recipe);
    const WritePeriod period(folder, set);
    for (const fs::path& name : optional_file_names(folder, recipe)) {
        if (period.contains(name)) manifest.files[name].request = RequestKind::named;
    }
    ManifestEntry of_set = {.request = RequestKind::default_set, .window = saved_window_text(recipe)};
    // The world's id hashes the contents of any input files, which are not read here.
    if (!has_inputs(recipe.parameters)) of_set.world = world_fingerprint(recipe);
    for (const fs::path& name : set) {
        if (period.contains(name)) manifest.files[name] = of_set;
    }
    return manifest;
} catch (const Error&) {
    return {};  // A recipe that does not load has been edited.
}

}  // namespace tafoni::folder
