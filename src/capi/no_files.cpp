#include "capi/files.h"
#include "core/fail.h"
#include "core/parameter_tools.h"

namespace tafoni::capi {
namespace {

[[noreturn]] void refuse(std::string_view what) {
    fail(ErrorKind::bad_value, "{} needs the file and picture libraries. Build Tafoni with TAFONI_IO on.",
         what);
}

}  // namespace

void read_files(Recipe& recipe, const Call& /*call*/) {
    const Parameters& parameters = recipe.parameters;
    for (const std::string& input : input_paths(parameters)) {
        const std::string& path = parameters.input_file(input).path;
        if (!path.empty()) refuse("Reading " + path);
    }
}

Recipe settled_of(const tafoni_result& result, const Call& call) {
    return {result.made_from.recipe.generator, result.product.settled(call.context)};
}

void shrink_to_sketch(Heightfield& /*field*/, int /*samples*/) {
    refuse("A sketch");
}

void fit_to_target(Recipe& /*recipe*/, const Target& target, const Call& /*call*/) {
    if (target.engine != Engine::none) refuse("A target");
}

RasterSource<Pixel> draw(const Layer& layer, const LayerRequest& /*request*/) {
    refuse(fmt::format("The layer '{}'", layer.name));
}

tafoni_data save_files(const tafoni_result& /*result*/, std::span<const char* const> /*outputs*/,
                       bool /*force*/, const Call& /*call*/) {
    refuse("Saving");
}

tafoni_data bake_files(const Recipe& /*recipe*/, const char* /*folder*/, const tafoni_setting* /*settings*/,
                       std::size_t /*count*/, const Call& /*call*/) {
    refuse("Baking");
}

}  // namespace tafoni::capi
