#include "output/recipe_files.h"

#include <tafoni/io/file_hash.h>
#include <tafoni/io/write.h>

#include "output/plan.h"

namespace tafoni {

namespace fs = std::filesystem;

std::vector<StoredInput> inputs_to_store(Parameters& parameters, const fs::path& recipe_path) {
    std::vector<StoredInput> inputs;
    for (const Entry& entry : parameters.entries()) {
        auto* input = parameters.find<ElevationInput>(entry.path);
        if (!input || !input->value || !input->file.path.empty()) continue;
        inputs.push_back({entry.path, fs::path(recipe_path).replace_extension(entry.path + ".tif"), input});
    }
    return inputs;
}

std::vector<SavedFile> write_recipe_files(const fs::path& path, Recipe recipe, const Context& context) {
    std::vector<SavedFile> files;
    for (const auto& [parameter, input_path, input] : inputs_to_store(recipe.parameters, path)) {
        write_numbers(input_path, raster_of(input->value->heights, input->value->place), context);
        input->file = {input_path.string(), file_hash(input_path)};
        // The file holds true heights and its own spacing, so no option may reinterpret them.
        input->options = {};
        files.push_back({parameter, input_path, fs::file_size(input_path)});
    }
    const std::string text = recipe_text(recipe, path.parent_path());
    write_text(path, text);
    files.push_back({std::string(recipe_layer), path, text.size()});
    return files;
}

}  // namespace tafoni
