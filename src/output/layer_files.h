// Writes a layer to a file. A layer is one named result of a generator (a raster, a mesh, a table and so on),
// held as a function that computes it. The function's return type alone decides the writer and the formats
// allowed.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/io/write.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace tafoni {

/// Whether the layer's value is a `T`.
template <class T>
bool makes(const Layer& layer) {
    return std::holds_alternative<LayerMaker<T>>(layer.make);
}

/// The layer "height" of a rectangle of terrain, which must be among `layers`.
RasterSource<float> window_heights(std::span<const Layer> layers, const Context& context);

/// The extensions of the formats that can hold the layer, in lower case with the dot.
std::span<const std::string_view> formats_of(const Layer& layer);

/// A file that is written at a temporary path, and later renamed.
struct StagedPath {
    std::filesystem::path final;
    std::filesystem::path staged;
};

/// Computes the layer and writes it. Returns the quantisation, if the format needed one.
std::optional<Quantization> write_layer(const StagedPath& path, const Layer& layer,
                                        const LayerRequest& request);

/// Whether the layer holds category numbers, and so needs a legend file.
bool has_legend(const Layer& layer);
void write_legend_of(const std::filesystem::path& path, const Layer& layer, const LayerRequest& request);

/// Writes the .prj (the coordinate system sidecar) for a layer saved as an ESRI ASCII grid. Returns false if
/// none is needed.
bool write_projection_of(const StagedPath& path, const Layer& layer, const Context& context);

}  // namespace tafoni
