// Chooses the reader for a figure (a 2D outline or a closed mesh), mesh, path or image by its format, and
// validates the result. In error messages, "it" is the file, whose name is prefixed to them.
#include <tafoni/io/figures.h>

#include "core/text.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "io/figure_readers.h"
#include "io/formats.h"
#include "platform/float_mode.h"

#include <algorithm>
#include <array>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using io::ReadState;
using io::reject;

constexpr std::size_t max_figure_file_bytes = std::size_t{256} << 20;

/// How a format holds its figure: as vector graphics, a raster image, GIS lines and polygons, or triangles.
enum class FigureContent { drawing, pixels, lines, mesh };

struct FigureFormat {
    std::string_view extension;
    std::string_view name;
    FigureContent content;
};

constexpr auto figure_formats = std::to_array<FigureFormat>({
    {".svg", "SVG", FigureContent::drawing},
    {".png", "PNG", FigureContent::pixels},
    {".jpg", "JPEG", FigureContent::pixels},
    {".jpeg", "JPEG", FigureContent::pixels},
    {".geojson", "GeoJSON", FigureContent::lines},
    {".json", "GeoJSON", FigureContent::lines},
    {".shp", "Shapefile", FigureContent::lines},
    {".gpkg", "GeoPackage", FigureContent::lines},
    {".kml", "KML", FigureContent::lines},
    {".obj", "OBJ", FigureContent::mesh},
    {".stl", "STL", FigureContent::mesh},
    {".ply", "PLY", FigureContent::mesh},
    {".glb", "GLB", FigureContent::mesh},
});

const FigureFormat* figure_format(const fs::path& path) {
    const auto found = std::ranges::find(figure_formats, extension_of(path), &FigureFormat::extension);
    return found == figure_formats.end() ? nullptr : &*found;
}

const FigureFormat& mesh_format(const fs::path& path) {
    const FigureFormat* format = figure_format(path);
    if (!format || format->content != FigureContent::mesh)
        reject("It is not OBJ, STL, PLY or GLB. Convert it to one of those.");
    return *format;
}

/// Loads the file and returns read(bytes), with the state's notes attached. Errors are prefixed with the
/// file's name.
template <class Read>
auto read_with_bytes(const fs::path& path, ReadState& state, const Read& read) {
    const StandardFloatMode mode;
    auto reading = io::with_file_in_errors(path, [&] {
        const std::string bytes = state.load_file(path, max_figure_file_bytes);
        io::reject_wrong_file_type(bytes);
        return read(std::string_view(bytes));
    });
    reading.notes = state.notes;
    return reading;
}

Image decode_image(std::string_view bytes, ReadState& state) {
    const bool is_png = bytes.starts_with(io::png_signature);
    if (!is_png && !bytes.starts_with(io::jpeg_signature))
        reject("It is not a PNG or a JPEG. Convert it to one of those.");
    std::string exif;
    Image image = is_png ? io::read_png_image(bytes, state, &exif) : io::read_jpeg(bytes, state);
    if (io::apply_exif_orientation(image, is_png ? exif : bytes))
        state.note_misreading_in_v0_1("it ignored the EXIF orientation");
    // Portable means bit-identical with any library version, which JPEG decoding and SVG rendering are not.
    state.is_portable = state.is_portable && is_png;
    return image;
}

/// The file's text if it is GeoJSON, and otherwise an empty string.
std::string_view geojson_text(const fs::path& path, std::string_view bytes) {
    const std::string_view text = io::without_byte_order_mark(bytes);
    return trim(text).starts_with('{') || extension_of(path).ends_with("json") ? text : "";
}

Figure decode_figure(const fs::path& path, std::string_view bytes, const FigureFormat& format,
                     const FigureOptions& options, ReadState& state) {
    if (format.content == FigureContent::lines)
        return io::read_vector_outline(path, geojson_text(path, bytes), state).value;
    if (format.content == FigureContent::pixels)
        return io::trace_picture(decode_image(bytes, state), options.ink, state);
    if (format.content == FigureContent::drawing) {
        state.is_portable = false;
        return io::trace_picture(io::render_svg(bytes), options.ink, state);
    }
    Mesh mesh = io::read_mesh(bytes, format.extension, /*is_solid=*/true, state);
    if (!state.is_revision_1) return mesh;
    // The settings were saved by Tafoni 0.1, so find out whether that version misread the mesh. The test
    // needs welded vertices, which `validated_mesh` gives.
    mesh = validated_mesh(mesh, ErrorKind::bad_input);
    if (const EdgeDefects defects = find_edge_defects(mesh);
        defects.open_edges + defects.flipped_edges == 0 && has_mixed_winding(mesh))
        state.note_misreading_in_v0_1("it took parts that face inwards for holes");
    return mesh;
}

}  // namespace

Image io::allocate_image(double width, double height, ReadState& state) {
    if (width * height > max_image_pixels)
        reject("It has {} x {} pixels, more than 16384 x 16384. Scale it down.", width, height);
    state.reserve_memory(sizeof(Pixel) * width * height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

bool has_figure_extension(const fs::path& path) {
    return figure_format(path) != nullptr;
}

Reading<Figure> io::read_figure(const fs::path& path, const FigureOptions& options, ReadState& state) {
    return read_with_bytes(path, state, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        if (!format)
            reject(
                "It is not SVG, PNG, JPEG, GeoJSON, SHP, GPKG, KML, OBJ, STL, PLY or GLB. Convert it to one "
                "of those.");
        return Reading<Figure>{closed_figure(decode_figure(path, bytes, *format, options, state),
                                             ErrorKind::bad_input, state.context),
                               std::string(format->name)};
    });
}

Reading<Mesh> io::read_mesh(const fs::path& path, ReadState& state) {
    return read_with_bytes(path, state, [&](std::string_view bytes) {
        const FigureFormat& format = mesh_format(path);
        return Reading<Mesh>{validated_mesh(read_mesh(bytes, format.extension, /*is_solid=*/false, state),
                                            ErrorKind::bad_input),
                             std::string(format.name)};
    });
}

Reading<io::MeshWithMaterial> io::read_mesh_with_material(const fs::path& path, ReadState& state) {
    return read_with_bytes(path, state, [&](std::string_view bytes) {
        const FigureFormat& format = mesh_format(path);
        MeshWithMaterial read = read_mesh_with_material(bytes, format.extension, state);
        Mesh plain = validated_mesh(read.mesh, ErrorKind::bad_input);
        // Without UVs or materials, as in an STL, there is nothing that welding would lose.
        if (!read.material && read.mesh.uvs.empty() && read.mesh.colors.empty()) read.mesh = std::move(plain);
        return Reading<MeshWithMaterial>{std::move(read), std::string(format.name)};
    });
}

Reading<Polyline> io::read_polyline(const fs::path& path, ReadState& state) {
    return read_with_bytes(path, state, [&](std::string_view bytes) {
        const FigureFormat* format = figure_format(path);
        const std::string_view json = geojson_text(path, bytes);
        Reading<Polyline> reading =
            !json.empty() || (format && format->content == FigureContent::lines)
                ? read_vector_path(path, json, state)
                : Reading<Polyline>{read_csv_path(without_byte_order_mark(bytes), state), "CSV"};
        std::vector<glm::dvec3>& points = reading.value.points;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 2)
            reject(
                "A path needs two different points. Give one a line, as X,Z or X,Y,Z, or convert it to "
                "GeoJSON.");
        return reading;
    });
}

Reading<Image> io::read_image(const fs::path& path, ReadState& state) {
    return read_with_bytes(path, state, [&](std::string_view bytes) {
        return Reading<Image>{decode_image(bytes, state), bytes.starts_with(jpeg_signature) ? "JPEG" : "PNG"};
    });
}

Reading<Figure> read_figure(const fs::path& path, const FigureOptions& options) {
    ReadState state;
    return io::read_figure(path, options, state);
}

Reading<Mesh> read_mesh(const fs::path& path) {
    ReadState state;
    return io::read_mesh(path, state);
}

Reading<Polyline> read_polyline(const fs::path& path) {
    ReadState state;
    return io::read_polyline(path, state);
}

Reading<Image> read_image(const fs::path& path) {
    ReadState state;
    return io::read_image(path, state);
}

}  // namespace tafoni
