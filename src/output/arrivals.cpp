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
            arrivals.emplace_back(arrival_of(file, input.path)).is_input = true;
        arrivals.push_back(arrival_of(file, file.path));
    }
    return arrivals;
}

folder::Identity identity_of(const Recipe& recipe, const Product& product, const Target& target,
                             std::span<const PlannedFile> files, const Context& context) {
    const auto lazily = [&](const std::function<Parameters()>& parameters) -> std::function<std::string()> {
        const Lazy<std::string> text([parameters, &target](const Context&) {
            return fingerprint(parameters()) + fingerprint(Parameters(target));
        });
        return [text, &context] { return text(context); };
    };
    const auto as_given = lazily([&] { return recipe.parameters; });
    const bool is_saved = std::ranges::count(files, recipe_layer, &PlannedFile::content) > 0;
    return {&recipe.parameters, world_of(recipe), as_given,
            is_saved ? lazily([&] { return product.settled(context); }) : as_given};
}

}  // namespace tafoni
