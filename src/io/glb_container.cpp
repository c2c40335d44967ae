#include "io/glb_container.h"

#include "core/fail.h"
#include "core/text.h"
#include "core/work.h"
#include "io/kernels.h"
#include "io/png_encoder.h"

#include <cassert>
#include <cstdint>
#include <limits>

namespace tafoni::io {
namespace {

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t glb_chunk_header_bytes = 8;
constexpr std::size_t glb_version = 2;
constexpr std::size_t bytes_per_stop_check = 8 << 20;

/// The bytes needed to reach the next multiple of four.
std::size_t padding_after(std::size_t bytes) {
    return (4 - bytes % 4) % 4;
}

void write_uint32(OutputFile& file, std::size_t number) {
    const auto word = static_cast<std::uint32_t>(number);
    file.write_binary(std::span(&word, 1));
}

}  // namespace

void GlbBuffer::add(std::string_view bytes) {
    if (!bytes.empty()) segments_.push_back(bytes);
    size_ += bytes.size();
}

void GlbBuffer::add_png(const Image& image, const Context& context) {
    const bool with_alpha = !is_opaque(image);
    PngEncoder png([&](std::string_view bytes) { copy(std::span(bytes)); }, {image.width(), image.height()},
                   with_alpha ? PngPixel::rgba : PngPixel::rgb, context);
    png.add_rows(image.height(),
                 [&](int row, std::uint8_t* bytes) { pack_pixels(image.row(row), with_alpha, bytes); });
}

void GlbBuffer::align() {
    add({"\0\0\0", padding_after(size_)});
}

void require_glb_fit(std::size_t bytes) {
    if (bytes <= std::numeric_limits<std::uint32_t>::max()) return;
    fail(ErrorKind::bad_value,
         "A GLB file holds at most 4 GB, and this one needs {}. Ask for less, or write .ply.",
         bytes_text(static_cast<double>(bytes)));
}

void write_glb_container(OutputFile& file, std::string json, const GlbBuffer& buffer,
                         const Context& context) {
    assert(buffer.size() % 4 == 0);
    const bool has_buffer = buffer.size() > 0;
    json.append(padding_after(json.size()), ' ');
    const std::size_t bytes = glb_header_bytes + glb_chunk_header_bytes + json.size() +
                              (has_buffer ? glb_chunk_header_bytes + buffer.size() : 0);
    require_glb_fit(bytes);

    file.write("glTF");
    write_uint32(file, glb_version);
    write_uint32(file, bytes);
    write_uint32(file, json.size());
    file.write("JSON");
    file.write(json);
    if (!has_buffer) return;
    write_uint32(file, buffer.size());
    file.write({"BIN\0", 4});
    for (const std::string_view segment : buffer.segments()) {
        for (std::size_t at = 0; at < segment.size(); at += bytes_per_stop_check) {
            throw_if_stopped(context);
            file.write(segment.substr(at, bytes_per_stop_check));
        }
    }
}

}  // namespace tafoni::io
