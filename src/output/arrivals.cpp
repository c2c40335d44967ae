#include "output/arrivals.h"

#include "output/fingerprint.h"
#include "output/recipe_files.h"
#include "recipe/lazy.h"

#include <algorithm>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using folder::Request;

folder::Arrival arrival_of(const PlannedFile& file, const fs::path& path) {
    const Output& output = file.origin.output;
    if (file.origin.is_folder) {
        const Request request = output.layer.empty() ? Request::usual_set : Request::layer;
        return {path, output.path, request, file.origin.family, false, output.force};
    }
    const bool is_tile = path != output.path && path.extension() == output.path.extension();
    return {path, path.has_parent_path() ? path.parent_path() : ".", Request::named, file.origin.family,
            is_tile};
}

}  // namespace

std::vector<folder::Arrival> arrivals_of(const Recipe& recipe, std::span<const PlannedFile> files) {
    std::vector<folder::Arrival> arrivals;
    for (const PlannedFile& file : files) {
        if (file.content != recipe_layer) arrivals.push_back(arrival_of(file, file.path));
    }
    Parameters parameters = recipe.parameters;
    for (const PlannedFile& file : files) {
        if (file.content != recipe_layer) continue;
        for (const StoredInput& input : inputs_to_store(parameters, file.path))
            arrivals.push_back(arrival_of(file, input.path));
        arrivals.push_back(arrival_of(file, file.path));
    }
    return arrivals;
}

folder::Identity identity_of(const Recipe& recipe, const Product& product, const Target& target,
                             std::span<const PlannedFile> files, const Context& context) {
    // A layer that is added later comes from the saved recipe, and so from the settled parameters.
    const bool is_saved = std::ranges::count(files, recipe_layer, &PlannedFile::content) > 0;
    const Lazy<std::string> whole([&, is_saved](const Context& measuring) {
        return fingerprint(is_saved ? product.settled(measuring) : recipe.parameters) +
               fingerprint(Parameters(target));
    });
    const bool has_ground = std::ranges::any_of(recipe.parameters.schema().parameters, is_of_world);
    return {has_ground ? fingerprint(recipe.parameters, is_of_world) : "",
            [whole, &context] { return whole(context); }};
}

}  // namespace tafoni
