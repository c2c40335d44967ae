// Replaces files.cpp in a build without tafoni::io, the optional library for files and rendered previews.
// Whatever needs that library throws.
#include "capi/files.h"
#include "core/fail.h"
#include "core/parameter_tools.h"

namespace tafoni::capi {
namespace {

[[noreturn]] void fail_without_io(std::string_view what) {
    fail(ErrorKind::bad_value, "{} needs the file and picture libraries. Build Tafoni with TAFONI_IO on.",
         what);
}

}  // namespace

void read_files(Recipe& recipe, const CallContext& /*call*/) {
    const Parameters& parameters = recipe.parameters;
    for (const std::string& input : input_paths(parameters))
        fail_without_io("Reading " + parameters.input_file(input).path);
}

Recipe settled_recipe_of(const tafoni_result& result, const CallContext& call) {
    return {result.made_from.recipe.generator, result.product.settled(call.context)};
}

void shrink_to_sketch(Heightfield& /*field*/, int /*samples*/) {
    fail_without_io("A sketch");
}

void fit_to_target(Recipe& /*recipe*/, const Target& target, const CallContext& /*call*/) {
    if (target.engine != Engine::none) fail_without_io("A target");
}

RasterSource<Pixel> render_to_raster(const Layer& layer, const LayerRequest& /*request*/) {
    fail_without_io(fmt::format("The layer '{}'", layer.name));
}

tafoni_data save_files(const tafoni_result& /*result*/, std::span<const char* const> /*outputs*/,
                       bool /*force*/, const CallContext& /*call*/) {
    fail_without_io("Saving");
}

tafoni_data bake_files(const Recipe& /*recipe*/, const char* /*folder*/, const tafoni_setting* /*settings*/,
                       std::size_t /*count*/, const CallContext& /*call*/) {
    fail_without_io("Baking");
}

}  // namespace tafoni::capi
