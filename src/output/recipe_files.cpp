#include "output/recipe_files.h"

#include <tafoni/io/write.h>

#include "asset/whole_world.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "output/choices/choices.h"
#include "output/each_input.h"
#include "output/plan.h"
#include "platform/utf8.h"

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// A lossless file format for an input's decoded value.
struct ExactFormat {
    std::string_view extension;
    std::function<void(const fs::path& path, const Context& context)> write;
};

ExactFormat exact_format(const Heightfield& field) {
    return {".tif", [&field](const fs::path& path, const Context& context) {
                write_numbers(path, raster_of(field.heights, field.place), context);
            }};
}

ExactFormat exact_format(const WorldMap& map) {
    return {".tif", [&map](const fs::path& path, const Context& context) {
                write_numbers(path, raster_of(map.heights, whole_world(map.heights.width())), context);
            }};
}

ExactFormat exact_format(const Mesh& mesh) {
    return {".ply", [&mesh](const fs::path& path, const Context& context) {
                write_scene(path, {{{.mesh = std::make_shared<const Mesh>(mesh)}}}, context);
            }};
}

ExactFormat exact_format(const Figure& figure) {
    const auto* outline = std::get_if<Outline>(&figure);
    if (!outline) return exact_format(std::get<Mesh>(figure));
    return {".geojson", [outline](const fs::path& path, const Context&) { write_outline(path, *outline); }};
}

ExactFormat exact_format(const Polyline& line) {
    return {".geojson", [&line](const fs::path& path, const Context& context) {
                write_lines(path, {.lines = {line}}, context);
            }};
}

ExactFormat exact_format(const Image& image) {
    return {".png", [&image](const fs::path& path, const Context& context) {
                write_image(path, raster_of(image), context);
            }};
}

}  // namespace

std::vector<StoredInput> inputs_to_store(Parameters& parameters, const fs::path& recipe_path) {
    std::vector<StoredInput> inputs;
    for_each_input(parameters, [&](const std::string& parameter, auto& input) {
        if (!input.value || (!input.file.path.empty() && input.file.is_portable)) return;
        const ExactFormat format = exact_format(*input.value);
        const fs::path path =
            fs::path(recipe_path)
                .replace_extension(path_from_utf8(parameter + std::string(format.extension)));
        inputs.push_back(
            {parameter, path, [&input, format, path](const fs::path& staged, const Context& context) {
                 format.write(staged, context);
                 input.file = {to_utf8(path), file_hash(staged, context)};
                 // The file holds the decoded value, so no reading option may be applied again.
                 input.options = {};
             }});
    });
    return inputs;
}

std::vector<SavedFile> write_recipe_files(const fs::path& path, Recipe recipe, const Context& context,
                                          const FileStager& stage_file) {
    std::vector<SavedFile> files;
    for (const StoredInput& input : inputs_to_store(recipe.parameters, path)) {
        stage_file(input.path, [&](const fs::path& staged) {
            input.store(staged, context);
            files.push_back({input.parameter, input.path, fs::file_size(staged)});
        });
    }
    // The recipe saves each automatically chosen value with a hash of the parameters that it depends on.
    // Storing an input has changed those parameters, so recompute the hashes.
    if (!files.empty()) update_choice_fingerprints(recipe);
    const std::string text = recipe_text(recipe, path.parent_path());
    stage_file(path, [&](const fs::path& staged) { write_text(staged, text); });
    files.push_back({std::string(recipe_layer), path, text.size()});
    return files;
}

}  // namespace tafoni
