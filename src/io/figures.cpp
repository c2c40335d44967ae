// Picks a reader for a figure, a path or a picture, and checks what it gives.
#include <tafoni/io/figures.h>

#include "core/float_mode.h"
#include "core/text.h"
#include "geometry/closed_figure.h"
#include "io/figure_readers.h"
#include "io/formats.h"
#include "io/input_file.h"

#include <algorithm>
#include <array>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using io::reject;

constexpr std::size_t largest_file_bytes = std::size_t{256} << 20;

enum class Holds { drawing, pixels, lines, mesh };

struct FigureFormat {
    std::string_view extension;
    std::string_view name;
    Holds holds;
};

constexpr auto figure_formats = std::to_array<FigureFormat>({
    {".svg", "SVG", Holds::drawing},
    {".png", "PNG", Holds::pixels},
    {".jpg", "JPEG", Holds::pixels},
    {".jpeg", "JPEG", Holds::pixels},
    {".geojson", "GeoJSON", Holds::lines},
    {".json", "GeoJSON", Holds::lines},
    {".obj", "OBJ", Holds::mesh},
    {".stl", "STL", Holds::mesh},
    {".ply", "PLY", Holds::mesh},
    {".glb", "GLB", Holds::mesh},
});

const FigureFormat* figure_format(const fs::path& path) {
    const auto* found = std::ranges::find(figure_formats, extension_of(path), &FigureFormat::extension);
    return found == figure_formats.end() ? nullptr : found;
}

/// Returns read(the file's bytes), with the file's name in front of whatever it rejects.
template <class Read>
auto with_bytes(const fs::path& path, const Read& read) {
    const StandardFloatMode mode;
    return io::naming_file(path, [&] {
        const std::string bytes = io::read_bytes(path, largest_file_bytes);
        io::reject_impostor(bytes);
        return read(std::string_view(bytes));
    });
}

Image decode_image(std::string_view bytes) {
    if (bytes.starts_with(io::png_signature)) return io::read_png_image(bytes);
    if (bytes.starts_with(io::jpeg_signature)) return io::read_jpeg(bytes);
    reject("It is not a PNG or a JPEG. Convert it to one of those.");
}

Figure decode_figure(std::string_view bytes, const FigureFormat& format, const FigureOptions& options,
                     io::Notes& notes) {
    if (format.holds == Holds::drawing) return io::trace_picture(io::render_svg(bytes), options.ink, notes);
    if (format.holds == Holds::pixels) return io::trace_picture(decode_image(bytes), options.ink, notes);
    if (format.holds == Holds::lines) return io::read_geojson_outline(bytes);
    return io::read_mesh(bytes, format.extension);
}

}  // namespace

Image io::claimed_image(double width, double height) {
    if (width * height > most_pixels)
        reject("It has {} x {} pixels, more than 16384 x 16384. Scale it down.", width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

bool names_figure(const fs::path& path) {
    return figure_format(path) != nullptr;
}

Reading<Figure> read_figure(const fs::path& path, const FigureOptions& options) {
    return with_bytes(path, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        if (!format)
            reject("It is not SVG, PNG, JPEG, GeoJSON, OBJ, STL, PLY or GLB. Convert it to one of those.");
        Reading<Figure> reading = {.format = std::string(format->name)};
        reading.value =
            closed_figure(decode_figure(bytes, *format, options, reading.notes), ErrorKind::bad_input);
        return reading;
    });
}

Reading<Mesh> read_mesh(const fs::path& path) {
    return with_bytes(path, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        if (!format || format->holds != Holds::mesh)
            reject("It is not OBJ, STL, PLY or GLB. Convert it to one of those.");
        return Reading<Mesh>{sound_mesh(io::read_mesh(bytes, format->extension), ErrorKind::bad_input),
                             std::string(format->name)};
    });
}

Reading<Polyline> read_polyline(const fs::path& path) {
    return with_bytes(path, [&](std::string_view bytes) {
        const std::string_view text = io::without_byte_order_mark(bytes);
        const bool json = trim(text).starts_with('{') || extension_of(path).ends_with("json");
        Reading<Polyline> reading = {.format = json ? "GeoJSON" : "CSV"};
        reading.value = (json ? io::read_geojson_path : io::read_csv_path)(text, reading.notes);
        std::vector<glm::dvec3>& points = reading.value.points;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 2) reject("A path needs two different points. Give one a line, as X,Z or X,Y,Z.");
        return reading;
    });
}

Reading<Image> read_image(const fs::path& path) {
    return with_bytes(path, [](std::string_view bytes) {
        return Reading<Image>{decode_image(bytes), bytes.starts_with(io::jpeg_signature) ? "JPEG" : "PNG"};
    });
}

}  // namespace tafoni
