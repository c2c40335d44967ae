#include "output/layer_files.h"

#include "core/fail.h"
#include "core/text.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "io/map_frame.h"
#include "output/layer_pictures.h"
#include "platform/utf8.h"

#include <algorithm>
#include <cassert>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Specialised for each alternative of `Layer::Maker`. It has `formats`, and a `write` that returns either
/// nothing or a `Quantization`.
template <class T>
struct LayerWriter;

template <>
struct LayerWriter<RasterSource<float>> {
    static constexpr auto formats = number_formats;
    static constexpr auto write = write_numbers;
};

template <>
struct LayerWriter<RasterSource<Pixel>> {
    static constexpr auto formats = image_formats;
    static constexpr auto write = write_image;
};

template <>
struct LayerWriter<CategoryMap> {
    static constexpr auto formats = number_formats;
    static constexpr auto write = write_categories;
};

template <>
struct LayerWriter<LineSet> {
    static constexpr auto formats = line_formats;
    static constexpr auto write = write_lines;
};

template <>
struct LayerWriter<Scene> {
    static constexpr auto formats = scene_formats;
    static constexpr auto write = write_scene;
};

template <Renderable T>
struct LayerWriter<T> {
    static constexpr auto formats = image_formats;
    static void write(const fs::path& path, const T& subject, const Context& context) {
        write_image(path, render_to_image(subject, context), context);
    }
};

template <>
struct LayerWriter<Placements> {
    static constexpr auto formats = placement_formats;
    static constexpr auto write = write_placements;
};

template <>
struct LayerWriter<Table> {
    static constexpr auto formats = table_formats;
    static constexpr auto write = write_table;
};

template <>
struct LayerWriter<Drawing> {
    static constexpr auto formats = drawing_formats;
    static constexpr auto write = write_drawing;
};

/// Warns if the file's format cannot record the layer's georeference.
void remark_on_lost_georeference(const fs::path& path, const LineSet& lines, const LayerRequest& request) {
    if (!lines.map || !lines.map->has_datum() || lines.map->epsg()) return;
    request.remark(
        fmt::format("{}: GeoJSON cannot name the DEM's coordinate system, which has no EPSG code. The "
                    "lines are in that system, so assign it to them in your GIS.",
                    to_utf8(path)));
}

/// Whether an ESRI ASCII grid and its .prj can record this position on the Earth.
bool ascii_grid_can_georeference(const Georeference& place) {
    return place.map && place.map->has_datum() && place.map->is_north_up();
}

void remark_on_lost_georeference(const fs::path& path, const RasterSource<float>& raster,
                                 const LayerRequest& request) {
    const Georeference& place = raster.place;
    if (extension_of(path) != ".asc" || !place.map || place.map->is_north_up()) return;
    request.remark(fmt::format(
        "{}: ESRI ASCII cannot turn a grid, so this one is off the DEM's map. Write a .tif.", to_utf8(path)));
}

template <class T>
std::optional<Quantization> make_and_write(const StagedPath& path, const LayerMaker<T>& make,
                                           const LayerRequest& request) {
    const T value = make(request);
    if constexpr (std::is_same_v<T, LineSet> || std::is_same_v<T, RasterSource<float>>)
        remark_on_lost_georeference(path.final, value, request);
    if constexpr (std::is_same_v<T, RasterSource<float>>) {
        return LayerWriter<T>::write(path.staged, value, request.context);
    } else {
        LayerWriter<T>::write(path.staged, value, request.context);
        return std::nullopt;
    }
}

}  // namespace

RasterSource<float> window_heights(std::span<const Layer> layers, const Context& context) {
    assert(std::ranges::count(layers, "height", &Layer::name) > 0);
    const Layer& heights = *std::ranges::find(layers, "height", &Layer::name);
    return std::get<LayerMaker<RasterSource<float>>>(heights.make)({context});
}

std::span<const std::string_view> formats_of(const Layer& layer) {
    return std::visit([]<class T>(const LayerMaker<T>& /*make*/) { return LayerWriter<T>::formats(); },
                      layer.make);
}

std::optional<Quantization> write_layer(const StagedPath& path, const Layer& layer,
                                        const LayerRequest& request) {
    return std::visit([&](const auto& make) { return make_and_write(path, make, request); }, layer.make);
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
    const bool is_georeferenced = ascii_grid_can_georeference(place);
    const bool has_old_prj = fs::exists(path.final);
    const bool prj_belongs_to_old_grid =
        has_old_prj && fs::exists(fs::path(path.final).replace_extension(".asc"));
    // A grid with no georeference normally needs no .prj. But if it replaces an older grid, the old .prj
    // would put it in the wrong place, and so is overwritten with a local coordinate system.
    if (!is_georeferenced && !prj_belongs_to_old_grid) return false;
    write_text(path.staged, is_georeferenced ? gis::prj_text(place.map->system.value())
                                             : R"(LOCAL_CS["Tafoni",UNIT["metre",1]])");
    if (has_old_prj && !prj_belongs_to_old_grid && file_hash(path.final) != file_hash(path.staged))
        fail(ErrorKind::bad_value, "{} belongs to another file, and would be replaced. Choose another name.",
             to_utf8(path.final));
    return true;
}

}  // namespace tafoni
