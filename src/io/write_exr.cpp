// Writes a heightmap as an uncompressed 32-bit float OpenEXR image, in scan lines. That is a header and the
// samples, whereas the OpenEXR library brings every codec, which the web build has no room for.
#include "io/formats.h"
#include "io/writers.h"

#include <array>

namespace tafoni::io {
namespace {

using namespace std::string_view_literals;

/// Godot's Terrain3D needs a colour image, so the value is written to all three channels. The format wants
/// them in alphabetical order.
constexpr std::string_view exr_channels = "BGR";
constexpr std::string_view exr_magic_and_version = "v/1\x01\x02\0\0\0"sv;
constexpr std::int32_t exr_float_type = 2;

template <class T, std::size_t Count>
std::string exr_bytes(const std::array<T, Count>& values) {
    return {reinterpret_cast<const char*>(values.data()), sizeof values};
}

std::string exr_channel_list() {
    std::string list;
    // After its name and type come four reserved bytes, and its subsampling each way.
    for (const char name : exr_channels)
        list += std::string{name, 0} + exr_bytes(std::array{exr_float_type, 0, 1, 1});
    return list + '\0';
}

std::string exr_header(const RasterSource<float>& source) {
    std::string header(exr_magic_and_version);
    const auto add = [&](std::string_view name, std::string_view type, std::string_view value) {
        header.append(name).append(1, '\0').append(type).append(1, '\0');
        header.append(exr_bytes(std::array{static_cast<std::int32_t>(value.size())})).append(value);
    };
    const std::string window = exr_bytes(std::array{0, 0, source.width - 1, source.height - 1});
    add("channels", "chlist", exr_channel_list());
    add("compression", "compression", "\0"sv);
    add("dataWindow", "box2i", window);
    add("displayWindow", "box2i", window);
    add("lineOrder", "lineOrder", "\0"sv);
    add("pixelAspectRatio", "float", exr_bytes(std::array{1.0F}));
    add("screenWindowCenter", "v2f", exr_bytes(std::array{0.0F, 0.0F}));
    add("screenWindowWidth", "float", exr_bytes(std::array{1.0F}));
    // The north-west sample's position and the spacing, in metres, so that Tafoni can read them back.
    if (const Georeference& place = source.place; !place.in_degrees) {
        add(exr_origin_attribute, "v2d", exr_bytes(std::array{place.origin.x, place.origin.y}));
        add(exr_spacing_attribute, "double", exr_bytes(std::array{place.spacing}));
    }
    return header + '\0';
}

}  // namespace

void write_exr(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    const auto width = static_cast<std::size_t>(source.width);
    const auto line_bytes = static_cast<std::int32_t>(exr_channels.size() * sizeof(float) * width);
    file.require_space(static_cast<double>(line_bytes) * source.height);
    const std::string header = exr_header(source);
    file.write(header);
    // A table has the offset of each line, which begins with its row and its length.
    const std::uint64_t first_line = header.size() + sizeof(std::uint64_t) * source.height;
    for (std::uint64_t row = 0; row < static_cast<std::uint64_t>(source.height); ++row)
        file.write(exr_bytes(std::array{first_line + row * (2 * sizeof(std::int32_t) + line_bytes)}));
    for_each_strip(source, context, writing_stage, [&](int first_row, GridView<float> strip) {
        for (int row = 0; row < strip.height; ++row) {
            file.write(exr_bytes(std::array{first_row + row, line_bytes}));
            for (std::size_t i = 0; i < exr_channels.size(); ++i)
                file.write_binary(std::span(&strip(0, row), width));
        }
    });
}

}  // namespace tafoni::io
