// Writes 16-bit greyscale, 8-bit colour and paletted PNGs. A `RasterSource` yields a strip of rows at a time,
// and the encoder calls each row's packer from several threads.
#include "io/kernels.h"
#include "io/png_encoder.h"
#include "io/writers.h"

#include <algorithm>
#include <atomic>
#include <cassert>

namespace tafoni::io {
namespace {

PngEncoder::Sink sink_into(OutputFile& file) {
    return [&file](std::string_view bytes) { file.write(bytes); };
}

}  // namespace

/// Maps the source's range of values to 0..65535. Returns that range and the number of samples clipped.
Quantization write_png16(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    const Range range = value_range(source, context);
    std::atomic<std::size_t> clipped = 0;
    PngEncoder png(sink_into(file), {source.width, source.height}, PngPixel::grey16, context);
    for_each_strip(source, context, writing_stage, [&](int, GridView<float> strip) {
        png.add_rows(strip.height, [&](int row, std::uint8_t* bytes) {
            clipped += quantize(strip.row(row), range, std::endian::big, bytes);
        });
    });
    return {range, clipped};
}

void write_png_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context) {
    const PngPixel colors = source.has_alpha ? PngPixel::rgba : PngPixel::rgb;
    PngEncoder png(sink_into(file), {source.width, source.height}, source.is_grey ? PngPixel::grey8 : colors,
                   context);
    for_each_strip(source, context, writing_stage, [&](int, GridView<Pixel> strip) {
        png.add_rows(strip.height, [&](int row, std::uint8_t* bytes) {
            if (source.is_grey) {
                std::ranges::transform(strip.row(row), bytes, &Pixel::red);
            } else {
                pack_pixels(strip.row(row), source.has_alpha, bytes);
            }
        });
    });
}

/// Writes a raster of category indices, with the categories' colours as the palette.
void write_png_categories(OutputFile& file, const CategoryMap& map, const Context& context) {
    assert(!map.legend.empty() && map.legend.size() <= 256);
    std::string palette;
    for (const Category& category : map.legend)
        palette += {static_cast<char>(category.color.red), static_cast<char>(category.color.green),
                    static_cast<char>(category.color.blue)};
    PngEncoder png(sink_into(file), {map.indices.width, map.indices.height}, PngPixel::indexed, context,
                   palette);
    for_each_strip(map.indices, context, writing_stage, [&](int, GridView<float> strip) {
        png.add_rows(strip.height, [&](int row, std::uint8_t* bytes) {
            std::ranges::transform(strip.row(row), bytes,
                                   [](float index) { return static_cast<std::uint8_t>(index); });
        });
    });
}

}  // namespace tafoni::io
