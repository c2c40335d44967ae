// The public write functions: each chooses a writer by extension, validates the value, writes a temporary
// file, and commits it (renames it into place). "Numbers" are float rasters, and "placements" are lists of
// instances. `StandardFloatMode` sets IEEE 754's default mode, so that the host program's mode cannot change
// the output.
#include <tafoni/io/write.h>

#include "core/fail.h"
#include "core/text.h"
#include "core/work.h"
#include "io/formats.h"
#include "io/scene_check.h"
#include "io/writers.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

template <class Writer>
struct WriterEntry {
    std::string_view extension;
    Writer* write;
};

using NumberWriter = std::optional<Quantization>(io::OutputFile&, const RasterSource<float>&, const Context&);
using ImageWriter = void(io::OutputFile&, const RasterSource<Pixel>&, const Context&);
using LineWriter = void(io::OutputFile&, const LineSet&, const Context&);
using PlacementWriter = void(io::OutputFile&, const Placements&, const Context&);
using TableWriter = void(io::OutputFile&, const Table&, const Context&);
using DrawingWriter = void(io::OutputFile&, const Drawing&, const Context&);
using SceneWriter = void(io::OutputFile&, const Scene&, const Context&);

/// `lossless` and `quantized` adapt the two kinds of raster writer to NumberWriter.
template <auto write>
std::optional<Quantization> lossless(io::OutputFile& file, const RasterSource<float>& source,
                                     const Context& context) {
    write(file, source, context);
    return std::nullopt;
}

template <auto write>
std::optional<Quantization> quantized(io::OutputFile& file, const RasterSource<float>& source,
                                      const Context& context) {
    return write(file, source, context);
}

constexpr auto number_writers = std::to_array<WriterEntry<NumberWriter>>({
    {".tif", lossless<io::write_tiff>},
    {".tiff", lossless<io::write_tiff>},
    {".png", quantized<io::write_png16>},
    {".r16", quantized<io::write_r16>},
    {".raw", quantized<io::write_r16>},
    {".r32", lossless<io::write_r32>},
    {".exr", lossless<io::write_exr>},
    {".asc", lossless<io::write_ascii_grid>},
});

constexpr auto image_writers = std::to_array<WriterEntry<ImageWriter>>({
    {".png", io::write_png_image},
    {".tif", io::write_tiff_image},
    {".tiff", io::write_tiff_image},
});

constexpr auto line_writers = std::to_array<WriterEntry<LineWriter>>({
    {".geojson", io::write_geojson},
    {".json", io::write_geojson},
});

constexpr auto placement_writers =
    std::to_array<WriterEntry<PlacementWriter>>({{".csv", io::write_placements_csv}});

constexpr auto table_writers = std::to_array<WriterEntry<TableWriter>>({{".csv", io::write_table_csv}});

constexpr auto drawing_writers = std::to_array<WriterEntry<DrawingWriter>>({{".svg", io::write_svg}});

constexpr auto scene_writers = std::to_array<WriterEntry<SceneWriter>>({
    {".glb", io::write_glb},
    {".obj", io::write_obj},
    {".ply", io::write_ply},
    {".stl", io::write_stl},
});

template <class Writer, std::size_t count>
constexpr std::array<std::string_view, count> extensions_of(
    const std::array<WriterEntry<Writer>, count>& formats) {
    std::array<std::string_view, count> extensions;
    for (std::size_t i = 0; i < count; ++i) extensions[i] = formats[i].extension;
    return extensions;
}

template <class Writer, std::size_t count>
Writer* writer_for(const fs::path& path, const std::array<WriterEntry<Writer>, count>& formats,
                   std::string_view what) {
    const std::string extension = extension_of(path);
    for (const WriterEntry<Writer>& format : formats) {
        if (format.extension == extension) return format.write;
    }
    fail(ErrorKind::bad_value, "Cannot write {}: its extension names no format for {}. {}", to_utf8(path),
         what, suggestion(extension, extensions_of(formats)));
}

template <class T>
void require_samples(const fs::path& path, const RasterSource<T>& source) {
    if (source.width > 0 && source.height > 0) return;
    fail(ErrorKind::bad_value, "Cannot write {}: a raster of {} x {} has no samples.", to_utf8(path),
         source.width, source.height);
}

/// Whether every line has finite points and a value for each attribute.
bool is_complete(const LineSet& set) {
    const auto is_finite = [](const glm::dvec3& point) { return std::isfinite(point.x + point.y + point.z); };
    return std::ranges::all_of(set.lines, [&](const Polyline& line) {
        return line.attributes.size() >= set.attribute_names.size() &&
               std::ranges::all_of(line.points, is_finite);
    });
}

/// Whether every column has a value for each placement, and every prototype (the shape that is instanced) has
/// a name. Rotations, ids and prototypes are optional; without prototypes, all placements use prototype 0.
bool is_complete(const Placements& placements) {
    const auto is_full = [&](const auto& column) { return column.size() == placements.size(); };
    const auto is_named = [&](std::size_t prototype) {
        return prototype < placements.prototype_names.size();
    };
    return is_full(placements.scales) && (placements.rotations.empty() || is_full(placements.rotations)) &&
           (!placements.ids || is_full(*placements.ids)) &&
           (placements.prototypes.empty()
                ? placements.size() == 0 || is_named(0)
                : is_full(placements.prototypes) && std::ranges::all_of(placements.prototypes, is_named));
}

template <class Writer, class T>
void write_and_commit(const fs::path& path, Writer* write, const T& value, const Context& context) {
    const StandardFloatMode mode;
    io::OutputFile file(path);
    report_progress(context, io::writing_stage, 0);
    write(file, value, context);
    report_progress(context, io::writing_stage, 1);
    file.commit();
}

}  // namespace

std::span<const std::string_view> number_formats() {
    static constexpr auto extensions = extensions_of(number_writers);
    return extensions;
}

std::span<const std::string_view> image_formats() {
    static constexpr auto extensions = extensions_of(image_writers);
    return extensions;
}

std::span<const std::string_view> scene_formats() {
    static constexpr auto extensions = extensions_of(scene_writers);
    return extensions;
}

std::span<const std::string_view> line_formats() {
    static constexpr auto extensions = extensions_of(line_writers);
    return extensions;
}

std::span<const std::string_view> placement_formats() {
    static constexpr auto extensions = extensions_of(placement_writers);
    return extensions;
}

std::span<const std::string_view> table_formats() {
    static constexpr auto extensions = extensions_of(table_writers);
    return extensions;
}

std::span<const std::string_view> drawing_formats() {
    static constexpr auto extensions = extensions_of(drawing_writers);
    return extensions;
}

std::optional<Quantization> write_numbers(const fs::path& path, const RasterSource<float>& source,
                                          const Context& context) {
    const StandardFloatMode mode;
    NumberWriter* const write = writer_for(path, number_writers, "a raster of numbers");
    require_samples(path, source);
    io::OutputFile file(path);
    const std::optional<Quantization> quantization = write(file, source, context);
    file.commit();
    return quantization;
}

void write_image(const fs::path& path, const RasterSource<Pixel>& source, const Context& context) {
    const StandardFloatMode mode;
    ImageWriter* const write = writer_for(path, image_writers, "an image");
    require_samples(path, source);
    io::OutputFile file(path);
    write(file, source, context);
    file.commit();
}

void write_categories(const fs::path& path, const CategoryMap& map, const Context& context) {
    if (map.legend.empty() || map.legend.size() > 256)
        fail(ErrorKind::bad_value, "Cannot write {}: its legend has {} categories. Give it 1 to 256.",
             to_utf8(path), map.legend.size());
    if (extension_of(path) != ".png") {
        // With this range, 16-bit formats store each index as it is.
        RasterSource<float> unscaled = map.indices;
        unscaled.range = [](const Context& /*context*/) { return Range{0, 65535}; };
        write_numbers(path, unscaled, context);
        return;
    }
    const StandardFloatMode mode;
    require_samples(path, map.indices);
    io::OutputFile file(path);
    io::write_png_categories(file, map, context);
    file.commit();
}

void write_legend(const fs::path& path, std::span<const Category> legend) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const auto& [name, color] : legend) {
        list.push_back({{"value", list.size()},
                        {"name", name},
                        {"color", color_text({color.red, color.green, color.blue})}});
    }
    write_text(path, list.dump(2) + "\n");
}

void write_lines(const fs::path& path, const LineSet& lines, const Context& context) {
    if (!is_complete(lines))
        fail(ErrorKind::bad_value,
             "Cannot write {}: each line needs finite points, and a value for every attribute.",
             to_utf8(path));
    write_and_commit(path, writer_for(path, line_writers, "lines"), lines, context);
}

void write_scene(const fs::path& path, const Scene& scene, const Context& context) {
    SceneWriter* const write = writer_for(path, scene_writers, "a mesh");
    write_and_commit(path, write, io::checked_scene(scene), context);
}

void write_placements(const fs::path& path, const Placements& placements, const Context& context) {
    if (!is_complete(placements))
        fail(ErrorKind::bad_value,
             "Cannot write {}: each placement needs a value in every column, and a prototype with a name.",
             to_utf8(path));
    write_and_commit(path, writer_for(path, placement_writers, "placements"), placements, context);
}

void write_table(const fs::path& path, const Table& table, const Context& context) {
    write_and_commit(path, writer_for(path, table_writers, "a table"), table, context);
}

void write_drawing(const fs::path& path, const Drawing& drawing, const Context& context) {
    write_and_commit(path, writer_for(path, drawing_writers, "a drawing"), drawing, context);
}

void write_outline(const fs::path& path, const Outline& outline) {
    io::OutputFile file(path);
    io::write_geojson_outline(file, outline);
    file.commit();
}

void write_text(const fs::path& path, std::string_view text) {
    io::OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace tafoni
