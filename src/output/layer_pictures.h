// Renders the layers that are pictures of something, such as previews, at full size or as thumbnails.
#pragma once

#include <tafoni/asset/layer.h>

namespace tafoni {

/// The previews: a shaded relief map, a perspective view (`Shot`), a globe and a material swatch.
RasterSource<Pixel> render_to_image(const ReliefMap& map, const Context& context);
RasterSource<Pixel> render_to_image(const Shot& shot, const Context& context);
RasterSource<Pixel> render_to_image(const GlobeView& view, const Context& context);
RasterSource<Pixel> render_to_image(const TextureSet& maps, const Context& context);

/// A layer type that is rendered to an image when it is written.
template <class T>
concept Renderable = requires(const T& subject, const Context& context) {
    render_to_image(subject, context);
};

/// Computes and renders a layer such as a preview. Throws for a layer of any other kind.
RasterSource<Pixel> render_layer(const Layer& layer, const LayerRequest& request);

/// Whether the layer is an image, or is rendered to one.
bool is_picture(const Layer& layer);

/// Computes and renders a layer that `is_picture`, no larger than the request's `thumbnail_side`.
Image render_thumbnail(const Layer& layer, const LayerRequest& request);

}  // namespace tafoni
