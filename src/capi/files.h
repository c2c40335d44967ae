// All that the C API needs of tafoni::io. A build without it has no_files.cpp in place of files.cpp.
#pragma once

#include "capi/data.h"
#include "capi/result.h"

namespace tafoni::capi {

/// Reads the inputs, and undoes the saved choices that do not suit them.
void read_files(Recipe& recipe, const Call& call);

/// The result's recipe, as it would be saved.
Recipe settled_of(const tafoni_result& result, const Call& call);

void shrink_to_sketch(Heightfield& field, int samples);

void fit_to_target(Recipe& recipe, const Target& target, const Call& call);

/// For a layer that is drawn, such as a preview.
RasterSource<Pixel> draw(const Layer& layer, const LayerRequest& request);

tafoni_data save_files(const tafoni_result& result, std::span<const char* const> outputs, bool force,
                       const Call& call);

tafoni_data bake_files(const Recipe& recipe, const char* folder, const tafoni_setting* settings,
                       std::size_t count, const Call& call);

}  // namespace tafoni::capi
