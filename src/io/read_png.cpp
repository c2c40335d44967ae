// Decodes a PNG with libpng, as a DEM (digital elevation model) of shades (grey levels from 0 to 65535) or as
// an RGBA image. Gamma and colour profiles are ignored, since they describe a display and not the data.
#include "core/progress.h"
#include "io/dem_readers.h"
#include "io/figure_readers.h"
#include "io/input_file.h"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

namespace tafoni::io {
namespace {

/// DEFLATE's greatest possible compression ratio.
constexpr double max_deflate_ratio = 1032;
constexpr double white_16_bit = 65535;

/// libpng's state, with its errors turned into exceptions and its warnings dropped.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (!info_) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png_, this, on_read);
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    /// Calls step(png, info). libpng leaves `step` by longjmp on an error, so `step` must hold nothing that
    /// has a destructor.
    template <class Step>
    void run(const Step& step) {
        if (setjmp(png_jmpbuf(png_)))
            reject("It is a damaged PNG ({}). Export or download it again.", error_);
        step(png_, info_);
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "it is cut short");
        std::memcpy(bytes, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;  ///< The bytes not yet read.
    std::string error_;
    png_structp png_;
    png_infop info_;
};

struct PngHeader {
    int width = 0;
    int height = 0;
    int bit_depth = 0;
    double stored_row_bytes = 0;  ///< Before expansion.
    int channels = 0;             ///< After expansion: grey or RGB, with or without alpha.
    int passes = 0;               ///< 7 if the image is interlaced, and otherwise 1.
};

/// Reads the header. `expand` sets libpng's pixel transforms.
PngHeader read_png_header(PngReader& reader, std::size_t file_bytes, void (*expand)(png_structp)) {
    PngHeader header;
    reader.run([&](png_structp png, png_infop info) {
        png_read_info(png, info);
        header.width = static_cast<int>(png_get_image_width(png, info));
        header.height = static_cast<int>(png_get_image_height(png, info));
        header.bit_depth = png_get_bit_depth(png, info);
        header.stored_row_bytes = static_cast<double>(png_get_rowbytes(png, info));
        expand(png);
        header.passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        header.channels = png_get_channels(png, info);
    });
    if (header.stored_row_bytes * header.height > max_deflate_ratio * static_cast<double>(file_bytes)) {
        reject(
            "Its header promises {} x {} pixels, more than {} bytes can hold. Export or download it again.",
            header.width, header.height, file_bytes);
    }
    return header;
}

/// Converts a row of 16-bit pixels to luma, or to no-data where they are transparent. Returns whether any
/// pixel is not grey.
bool row_to_luma(const std::uint8_t* pixel, int channels, std::span<float> shades) {
    // Samples are big-endian. With 2 or 4 channels, the last is alpha.
    const auto sample = [&](int channel) { return pixel[2 * channel] << 8 | pixel[2 * channel + 1]; };
    bool colored = false;
    for (float& shade : shades) {
        if (channels % 2 == 0 && sample(channels - 1) < white_16_bit / 2) {
            shade = no_data;
        } else if (channels < 3) {
            shade = static_cast<float>(sample(0));
        } else {
            // Rec. 709 luma weights, as integers so that a grey keeps its exact value.
            shade = static_cast<float>((2126 * sample(0) + 7152 * sample(1) + 722 * sample(2)) / 10000.0);
            colored = colored || sample(0) != sample(1) || sample(1) != sample(2);
        }
        pixel += 2 * channels;
    }
    return colored;
}

}  // namespace

Dem read_png(std::string_view bytes, ReadState& state) {
    PngReader reader(bytes);
    const PngHeader header = read_png_header(reader, bytes.size(), png_set_expand_16);
    Dem dem = {
        .format = "PNG", .values = allocate_grid(header.width, header.height, state), .white = white_16_bit};

    // An interlaced image is decoded in several passes, so all its rows must be kept.
    Grid<std::uint8_t> rows(2 * header.channels * header.width, header.passes > 1 ? header.height : 1);
    state.check_budget(bytes_of(rows));
    ProgressMeter meter(state.context, reading_stage, header.passes * static_cast<double>(dem.values.size()));
    for (int pass = 1; pass <= header.passes; ++pass) {
        for (int row = 0; row < header.height; ++row) {
            meter.advance(header.width);
            std::uint8_t* pixels = &rows(0, row % rows.height());
            reader.run([&](png_structp png, png_infop) { png_read_row(png, pixels, nullptr); });
            if (pass == header.passes)
                dem.colored |= row_to_luma(pixels, header.channels, dem.values.row(row));
        }
    }

    if (dem.colored)
        dem.height_notes.emplace_back(
            "The image has colours; their brightness was taken as height. If they stand for heights, give "
            "--legend.");
    // A guide is blurred, which takes the terraces out.
    if (header.bit_depth < 16 && state.guide.value_or(0) == 0) {
        dem.height_notes.push_back(fmt::format(
            "The image has only {} shades, so gentle slopes may show terraces.", 1 << header.bit_depth));
    }
    return dem;
}

Image read_png_image(std::string_view bytes, ReadState& state, std::string* exif) {
    PngReader reader(bytes);
    const PngHeader header = read_png_header(reader, bytes.size(), [](png_structp png) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    });
    png_uint_32 exif_size = 0;
    png_bytep exif_data = nullptr;
    reader.run([&](png_structp png, png_infop info) { png_get_eXIf_1(png, info, &exif_size, &exif_data); });
    if (exif && exif_data) exif->assign("Exif\0\0", 6).append(exif_data, exif_data + exif_size);
    Image image = allocate_image(header.width, header.height, state);
    ProgressMeter meter(state.context, reading_stage, header.passes * static_cast<double>(image.size()));
    for (int rows_read = 0; rows_read < header.passes * header.height; ++rows_read) {
        meter.advance(header.width);
        auto* pixels = reinterpret_cast<png_bytep>(&image(0, rows_read % header.height));
        reader.run([&](png_structp png, png_infop) { png_read_row(png, pixels, nullptr); });
    }
    return image;
}

}  // namespace tafoni::io
