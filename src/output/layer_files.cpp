#include "output/layer_files.h"

#include <tafoni/render/globe.h>
#include <tafoni/render/perspective.h>
#include <tafoni/render/relief.h>
#include <tafoni/render/swatch.h>

#include "core/fail.h"
#include "core/text.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "io/map_frame.h"

#include <algorithm>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

RasterSource<Pixel> draw(const ReliefMap& map, const Context& context) {
    return raster_of(render_relief(map, context), map.surface.place);
}

RasterSource<Pixel> draw(const Shot& shot, const Context& context) {
    return raster_of(render_perspective(shot, context));
}

RasterSource<Pixel> draw(const GlobeView& view, const Context& context) {
    return raster_of(render_globe(view, context));
}

RasterSource<Pixel> draw(const TextureSet& maps, const Context& context) {
    return raster_of(render_swatch(maps, context), maps.relief.place);
}

template <class T>
concept Drawn = requires(const T& subject, const Context& context) {
    draw(subject, context);
};

/// Specialised for each alternative of `Layer::Maker`: its `formats`, and a `write` that returns either
/// nothing or how it quantised.
template <class T>
struct Writer;

template <>
struct Writer<RasterSource<float>> {
    static constexpr auto formats = number_formats;
    static constexpr auto write = write_numbers;
};

template <>
struct Writer<RasterSource<Pixel>> {
    static constexpr auto formats = image_formats;
    static constexpr auto write = write_image;
};

template <>
struct Writer<CategoryMap> {
    static constexpr auto formats = number_formats;
    static constexpr auto write = write_categories;
};

template <>
struct Writer<LineSet> {
    static constexpr auto formats = line_formats;
    static constexpr auto write = write_lines;
};

template <>
struct Writer<Scene> {
    static constexpr auto formats = scene_formats;
    static constexpr auto write = write_scene;
};

template <Drawn T>
struct Writer<T> {
    static constexpr auto formats = image_formats;
    static void write(const fs::path& path, const T& subject, const Context& context) {
        write_image(path, draw(subject, context), context);
    }
};

template <>
struct Writer<Placements> {
    static constexpr auto formats = placement_formats;
    static constexpr auto write = write_placements;
};

template <>
struct Writer<Table> {
    static constexpr auto formats = table_formats;
    static constexpr auto write = write_table;
};

template <>
struct Writer<Drawing> {
    static constexpr auto formats = drawing_formats;
    static constexpr auto write = write_drawing;
};

void remark_on_system(const fs::path& path, const LineSet& lines, const LayerRequest& request) {
    if (!lines.map || !lines.map->is_on_body() || lines.map->epsg()) return;
    request.remark(
        fmt::format("{}: GeoJSON cannot name the survey's coordinate system, which has no EPSG code. The "
                    "lines are in that system, so assign it to them in your GIS.",
                    path.string()));
}

bool is_placed_by_ascii_grid(const Georeference& place) {
    return place.map && place.map->is_on_body() && place.map->is_north_up();
}

void remark_on_system(const fs::path& path, const RasterSource<float>& raster, const LayerRequest& request) {
    const Georeference& place = raster.place;
    if (extension_of(path) != ".asc" || !place.map || place.map->is_north_up()) return;
    request.remark(
        fmt::format("{}: ESRI ASCII cannot turn a grid, so this one is off the survey's map. Write a .tif.",
                    path.string()));
}

template <class T>
std::optional<Quantization> make_and_write(const StagedPath& path, const LayerMaker<T>& make,
                                           const LayerRequest& request) {
    const T made = make(request);
    if constexpr (std::is_same_v<T, LineSet> || std::is_same_v<T, RasterSource<float>>)
        remark_on_system(path.final, made, request);
    const auto write = [&] { return Writer<T>::write(path.staged, made, request.context); };
    if constexpr (std::is_void_v<decltype(write())>) {
        write();
        return std::nullopt;
    } else {
        return write();
    }
}

}  // namespace

RasterSource<float> window_heights(std::span<const Layer> layers, const Context& context) {
    const Layer& heights = *std::ranges::find(layers, "height", &Layer::name);
    return std::get<LayerMaker<RasterSource<float>>>(heights.make)({context});
}

std::span<const std::string_view> formats_of(const Layer& layer) {
    return std::visit([]<class T>(const LayerMaker<T>& /*make*/) { return Writer<T>::formats(); },
                      layer.make);
}

std::optional<Quantization> write_layer(const StagedPath& path, const Layer& layer,
                                        const LayerRequest& request) {
    return std::visit([&](const auto& make) { return make_and_write(path, make, request); }, layer.make);
}

RasterSource<Pixel> picture_of(const Layer& layer, const LayerRequest& request) {
    const auto picture = [&]<class T>(const LayerMaker<T>& make) -> RasterSource<Pixel> {
        if constexpr (Drawn<T>) return draw(make(request), request.context);
        fail(ErrorKind::bad_value, "The layer '{}' exists only as a file. Save it as {}.", layer.name,
             list_text(formats_of(layer)));
    };
    return std::visit(picture, layer.make);
}

bool has_legend(const Layer& layer) {
    return makes<CategoryMap>(layer);
}

void write_legend_of(const fs::path& path, const Layer& layer, const LayerRequest& request) {
    write_legend(path, std::get<LayerMaker<CategoryMap>>(layer.make)(request).legend);
}

bool write_projection_of(const StagedPath& path, const Layer& layer, const Context& context) {
    const auto* numbers = std::get_if<LayerMaker<RasterSource<float>>>(&layer.make);
    const Georeference place = numbers
                                   ? (*numbers)({context}).place
                                   : std::get<LayerMaker<CategoryMap>>(layer.make)({context}).indices.place;
    const bool is_placed = is_placed_by_ascii_grid(place);
    const bool is_there = fs::exists(path.final);
    const bool is_of_old_grid = is_there && fs::exists(fs::path(path.final).replace_extension(".asc"));
    // That of a grid which is replaced would put the new one on its map.
    if (!is_placed && !is_of_old_grid) return false;
    write_text(path.staged, is_placed ? gis::prj_naming(place.map->system.value())
                                      : R"(LOCAL_CS["Tafoni",UNIT["metre",1]])");
    if (is_there && !is_of_old_grid && file_hash(path.final) != file_hash(path.staged))
        fail(ErrorKind::bad_value, "{} belongs to another file, and would be replaced. Choose another name.",
             path.final.string());
    return true;
}

}  // namespace tafoni
