// Stands in, on the web, for the readers whose libraries are too large to download.
#include "io/dem_readers.h"
#include "io/figure_readers.h"
#include "io/input_file.h"

namespace tafoni::io {
namespace {

[[noreturn]] void reject_desktop_format(std::string_view format, std::string_view instead) {
    reject("Only the desktop program reads {}. {}", format, instead);
}

}  // namespace

Dem read_exr(std::string_view /*bytes*/, ReadState& /*state*/) {
    reject_desktop_format("EXR", "Save it as a 16-bit PNG.");
}

Image read_jpeg(std::string_view /*bytes*/, ReadState& /*state*/) {
    reject_desktop_format("JPEG", "Save it as a PNG.");
}

Image render_svg(std::string_view /*bytes*/) {
    reject_desktop_format("SVG", "Save it as a PNG.");
}

Mesh read_mesh(std::string_view /*bytes*/, std::string_view /*extension*/, bool /*is_solid*/,
               ReadState& /*state*/) {
    reject_desktop_format("meshes", "Use a preset.");
}

MeshWithMaterial read_mesh_with_material(std::string_view /*bytes*/, std::string_view /*extension*/,
                                         ReadState& /*state*/) {
    reject_desktop_format("meshes", "Use a preset.");
}

}  // namespace tafoni::io
