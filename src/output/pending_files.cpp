#include "output/pending_files.h"

#include "core/lazy.h"
#include "output/fingerprint.h"
#include "output/folder/window_text.h"
#include "output/recipe_files.h"

#include <algorithm>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// `path` is either `file.path` or, if `file` is a recipe, the path of an input that is stored beside it.
folder::PendingFile pending_file_for(const PlannedFile& file, const fs::path& path) {
    // The user's "-o [LAYER=]PATH" argument. A folder without a LAYER gets the generator's default set of
    // files.
    const Output& output = file.origin.output;
    if (file.origin.is_folder) {
        const folder::RequestKind request =
            output.layer.empty() ? folder::RequestKind::default_set : folder::RequestKind::layer;
        return {.path = path,
                .folder = output.path,
                .request = request,
                .family = file.origin.family,
                .is_tile = false,
                .force = output.force};
    }
    // The user named a single file. The same extension under a different name means one of its tiles.
    const bool is_tile = path != output.path && path.extension() == output.path.extension();
    return {.path = path,
            .folder = path.has_parent_path() ? path.parent_path() : ".",
            .request = folder::RequestKind::named,
            .family = file.origin.family,
            .is_tile = is_tile,
            .force = output.force};
}

}  // namespace

std::vector<folder::PendingFile> pending_files_of(const Recipe& recipe, std::span<const PlannedFile> files) {
    std::vector<folder::PendingFile> pending_files;
    for (const PlannedFile& file : files) {
        if (file.layer_name != recipe_layer) pending_files.push_back(pending_file_for(file, file.path));
    }
    Parameters parameters = recipe.parameters;
    for (const PlannedFile& file : files) {
        if (file.layer_name != recipe_layer) continue;
        for (const StoredInput& input : inputs_to_store(parameters, file.path))
            pending_files.emplace_back(pending_file_for(file, input.path)).is_input = true;
        pending_files.push_back(pending_file_for(file, file.path));
    }
    return pending_files;
}

folder::RunIdentity run_identity_of(const Recipe& recipe, const Product& product, const Target& target,
                                    std::span<const PlannedFile> files, const Context& context) {
    // Returns a function that hashes the parameters and the target on its first call, and caches the hash.
    const auto lazy_hash_of =
        [&](const std::function<Parameters()>& parameters) -> std::function<std::string()> {
        const Lazy<std::string> hash([parameters, &target](const Context&) {
            return fingerprint(parameters()) + fingerprint(Parameters(target));
        });
        return [hash, &context] { return hash(context); };
    };
    const auto as_given = lazy_hash_of([&] { return recipe.parameters; });
    // A saved recipe hashes differently, since `Product::settled` replaces each "auto" with the value chosen.
    const bool saves_recipe = std::ranges::count(files, recipe_layer, &PlannedFile::layer_name) > 0;
    const Lazy<std::string> window(
        [&](const Context& run_context) { return folder::window_text(recipe, product, run_context); });
    const Lazy<std::string> world([&](const Context&) { return world_fingerprint(recipe); });
    return {.parameters = &recipe.parameters,
            .world = [world, &context] { return world(context); },
            .window = [window, &context] { return window(context); },
            .is_kit = makes_kits(*recipe.generator),
            .as_given = as_given,
            .as_saved = saves_recipe ? lazy_hash_of([&] { return product.settled(context); }) : as_given};
}

}  // namespace tafoni
