// Everything that the C API needs from tafoni::io, the optional library that reads and writes files and
// renders previews. A build without it compiles no_files.cpp in place of files.cpp.
#pragma once

#include "capi/data.h"
#include "capi/result.h"

namespace tafoni::capi {

/// Reads the input files of the recipe (a generator and its parameters). Also resets to "auto" any saved
/// automatic value whose underlying parameters have changed.
void read_files(Recipe& recipe, const CallContext& call);

/// The result's recipe as it would be saved: with every "auto" replaced by the value chosen.
Recipe settled_recipe_of(const tafoni_result& result, const CallContext& call);

/// Downsamples a roughly painted heightmap to at most `samples` along its longer side.
void shrink_to_sketch(Heightfield& field, int samples);

/// Adjusts the terrain's resolution to one that the target game engine accepts.
void fit_to_target(Recipe& recipe, const Target& target, const CallContext& call);

/// Renders a layer such as a preview.
RasterSource<Pixel> render_to_raster(const Layer& layer, const LayerRequest& request);

/// Writes `outputs`, each "[LAYER=]PATH". The report has facts (named values) for each file, whose `item`
/// numbers the files from 1.
tafoni_data save_files(const tafoni_result& result, std::span<const char* const> outputs, bool force,
                       const CallContext& call);

/// Writes the terrain or planet to `folder` as a pyramid of tiles, and reports their number and size.
tafoni_data bake_files(const Recipe& recipe, const char* folder, const tafoni_setting* settings,
                       std::size_t count, const CallContext& call);

}  // namespace tafoni::capi
