// What follows from the type of a layer: which formats hold it, and how it is written.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/io/write.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace tafoni {

template <class T>
bool makes(const Layer& layer) {
    return std::holds_alternative<LayerMaker<T>>(layer.make);
}

/// The heights among the layers of a window onto ground.
RasterSource<float> window_heights(std::span<const Layer> layers, const Context& context);

/// Extensions, in lower case with the dot.
std::span<const std::string_view> formats_of(const Layer& layer);

/// A file that is written under one name, and will have another.
struct StagedPath {
    std::filesystem::path final;
    std::filesystem::path staged;
};

/// Computes the layer and writes it. Returns how it was quantised, if it was.
std::optional<Quantization> write_layer(const StagedPath& path, const Layer& layer,
                                        const LayerRequest& request);

/// Computes and draws a layer that stands for a picture, such as a preview. Any other is refused.
RasterSource<Pixel> picture_of(const Layer& layer, const LayerRequest& request);

/// Whether a second file must say what the layer's numbers mean.
bool has_legend(const Layer& layer);
void write_legend_of(const std::filesystem::path& path, const Layer& layer, const LayerRequest& request);

/// Writes the .prj of a raster's ESRI ASCII grid. Returns false if none is needed.
bool write_projection_of(const StagedPath& path, const Layer& layer, const Context& context);

}  // namespace tafoni
