#include "output/layer_pictures.h"

#include <tafoni/render/globe.h>
#include <tafoni/render/perspective.h>
#include <tafoni/render/relief.h>
#include <tafoni/render/swatch.h>

#include "asset/thumbnail_size.h"
#include "core/fail.h"
#include "core/text.h"
#include "output/layer_files.h"
#include "platform/float_mode.h"
#include "render/map_marks.h"
#include "render/thumbnail.h"

#include <cassert>

namespace tafoni {
namespace {

/// A map is marked after it is shrunk, so that its labels stay legible.
Image render_to_thumbnail(const ReliefMap& map, int side, const Context& context) {
    Image thumbnail = render::thumbnail_of(raster_of(render_relief(map, context)), side, context);
    render::draw_map_marks(thumbnail, map);
    return thumbnail;
}

Image render_to_thumbnail(Shot shot, int side, const Context& context) {
    shot.pixels = thumbnail_size(shot.pixels, side);
    return render_perspective(shot, context);
}

Image render_to_thumbnail(const RasterSource<Pixel>& image, int side, const Context& context) {
    return render::thumbnail_of(image, side, context);
}

template <Renderable T>
Image render_to_thumbnail(const T& subject, int side, const Context& context) {
    return render::thumbnail_of(render_to_image(subject, context), side, context);
}

template <class T>
concept Pictorial = Renderable<T> || std::is_same_v<T, RasterSource<Pixel>>;

}  // namespace

RasterSource<Pixel> render_to_image(const ReliefMap& map, const Context& context) {
    const StandardFloatMode mode;
    Image picture = render_relief(map, context);
    render::draw_map_marks(picture, map);
    return raster_of(std::move(picture), map.surface.place);
}

RasterSource<Pixel> render_to_image(const Shot& shot, const Context& context) {
    return raster_of(render_perspective(shot, context));
}

RasterSource<Pixel> render_to_image(const GlobeView& view, const Context& context) {
    return raster_of(render_globe(view, context));
}

RasterSource<Pixel> render_to_image(const TextureSet& maps, const Context& context) {
    return raster_of(render_swatch(maps, context), maps.relief.place);
}

RasterSource<Pixel> render_layer(const Layer& layer, const LayerRequest& request) {
    const auto picture = [&]<class T>(const LayerMaker<T>& make) -> RasterSource<Pixel> {
        if constexpr (Renderable<T>) return render_to_image(make(request), request.context);
        fail(ErrorKind::bad_value, "The layer '{}' exists only as a file. Save it as {}.", layer.name,
             list_text(formats_of(layer)));
    };
    return std::visit(picture, layer.make);
}

bool is_picture(const Layer& layer) {
    return std::visit([]<class T>(const LayerMaker<T>& /*make*/) { return Pictorial<T>; }, layer.make);
}

Image render_thumbnail(const Layer& layer, const LayerRequest& request) {
    assert(is_picture(layer));
    const auto thumbnail = [&]<class T>(const LayerMaker<T>& make) -> Image {
        if constexpr (Pictorial<T>)
            return render_to_thumbnail(make(request), request.thumbnail_side.value(), request.context);
        return {};
    };
    return std::visit(thumbnail, layer.make);
}

}  // namespace tafoni
