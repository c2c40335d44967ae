// Picks a reader for a figure, a path or a picture, and checks what it gives.
#include <tafoni/io/figures.h>

#include "core/float_mode.h"
#include "core/text.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "io/figure_readers.h"
#include "io/formats.h"

#include <algorithm>
#include <array>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using io::Intake;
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
    {".shp", "Shapefile", Holds::lines},
    {".gpkg", "GeoPackage", Holds::lines},
    {".kml", "KML", Holds::lines},
    {".obj", "OBJ", Holds::mesh},
    {".stl", "STL", Holds::mesh},
    {".ply", "PLY", Holds::mesh},
    {".glb", "GLB", Holds::mesh},
});

const FigureFormat* figure_format(const fs::path& path) {
    const auto* found = std::ranges::find(figure_formats, extension_of(path), &FigureFormat::extension);
    return found == figure_formats.end() ? nullptr : found;
}

/// Returns read(the file's bytes) with the intake's notes, and the file's name in front of whatever it
/// rejects.
template <class Read>
auto with_bytes(const fs::path& path, Intake& intake, const Read& read) {
    const StandardFloatMode mode;
    auto reading = io::naming_file(path, [&] {
        const std::string bytes = intake.claimed_file(path, largest_file_bytes);
        io::reject_impostor(bytes);
        return read(std::string_view(bytes));
    });
    reading.notes = intake.notes;
    return reading;
}

Image decode_image(std::string_view bytes, Intake& intake) {
    const bool is_png = bytes.starts_with(io::png_signature);
    if (!is_png && !bytes.starts_with(io::jpeg_signature))
        reject("It is not a PNG or a JPEG. Convert it to one of those.");
    std::string exif;
    Image image = is_png ? io::read_png_image(bytes, intake, &exif) : io::read_jpeg(bytes, intake);
    if (io::turn_upright(image, is_png ? exif : bytes))
        intake.corrections.emplace_back("it ignored the EXIF orientation");
    intake.is_portable = intake.is_portable && is_png;
    return image;
}

/// The file's text if it is GeoJSON, and otherwise nothing.
std::string_view json_in(const fs::path& path, std::string_view bytes) {
    const std::string_view text = io::without_byte_order_mark(bytes);
    return trim(text).starts_with('{') || extension_of(path).ends_with("json") ? text : "";
}

Figure decode_figure(const fs::path& path, std::string_view bytes, const FigureFormat& format,
                     const FigureOptions& options, Intake& intake) {
    if (format.holds == Holds::lines)
        return io::read_vector_outline(path, json_in(path, bytes), intake).value;
    if (format.holds == Holds::pixels)
        return io::trace_picture(decode_image(bytes, intake), options.ink, intake);
    if (format.holds == Holds::drawing) {
        intake.is_portable = false;
        return io::trace_picture(io::render_svg(bytes), options.ink, intake);
    }
    Mesh mesh = io::read_mesh(bytes, format.extension, true, intake);
    // `closed_figure` does all this again, so it is done here only for the note.
    if (!intake.is_revision_1) return mesh;
    mesh = sound_mesh(mesh, ErrorKind::bad_input);
    if (const Leaks leaks = find_leaks(mesh);
        leaks.open_edges + leaks.contrary_edges == 0 && has_contrary_parts(mesh))
        intake.corrections.emplace_back("it took parts that face inwards for holes");
    return mesh;
}

}  // namespace

Image io::claimed_image(double width, double height, Intake& intake) {
    if (width * height > most_pixels)
        reject("It has {} x {} pixels, more than 16384 x 16384. Scale it down.", width, height);
    intake.claim(sizeof(Pixel) * width * height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

bool names_figure(const fs::path& path) {
    return figure_format(path) != nullptr;
}

Reading<Figure> io::read_figure(const fs::path& path, const FigureOptions& options, Intake& intake) {
    return with_bytes(path, intake, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        if (!format)
            reject(
                "It is not SVG, PNG, JPEG, GeoJSON, SHP, GPKG, KML, OBJ, STL, PLY or GLB. Convert it to one "
                "of those.");
        return Reading<Figure>{closed_figure(decode_figure(path, bytes, *format, options, intake),
                                             ErrorKind::bad_input, intake.context),
                               std::string(format->name)};
    });
}

Reading<Mesh> io::read_mesh(const fs::path& path, Intake& intake) {
    return with_bytes(path, intake, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        if (!format || format->holds != Holds::mesh)
            reject("It is not OBJ, STL, PLY or GLB. Convert it to one of those.");
        return Reading<Mesh>{
            sound_mesh(read_mesh(bytes, format->extension, false, intake), ErrorKind::bad_input),
            std::string(format->name)};
    });
}

Reading<Polyline> io::read_polyline(const fs::path& path, Intake& intake) {
    return with_bytes(path, intake, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        const std::string_view json = json_in(path, bytes);
        Reading<Polyline> reading =
            !json.empty() || (format && format->holds == Holds::lines)
                ? read_vector_path(path, json, intake)
                : Reading<Polyline>{read_csv_path(without_byte_order_mark(bytes), intake), "CSV"};
        std::vector<glm::dvec3>& points = reading.value.points;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 2)
            reject(
                "A path needs two different points. Give one a line, as X,Z or X,Y,Z, or convert it to "
                "GeoJSON.");
        return reading;
    });
}

Reading<Image> io::read_image(const fs::path& path, Intake& intake) {
    return with_bytes(path, intake, [&](std::string_view bytes) {
        return Reading<Image>{decode_image(bytes, intake),
                              bytes.starts_with(jpeg_signature) ? "JPEG" : "PNG"};
    });
}

Reading<Figure> read_figure(const fs::path& path, const FigureOptions& options) {
    Intake intake;
    return io::read_figure(path, options, intake);
}

Reading<Mesh> read_mesh(const fs::path& path) {
    Intake intake;
    return io::read_mesh(path, intake);
}

Reading<Polyline> read_polyline(const fs::path& path) {
    Intake intake;
    return io::read_polyline(path, intake);
}

Reading<Image> read_image(const fs::path& path) {
    Intake intake;
    return io::read_image(path, intake);
}

}  // namespace tafoni
