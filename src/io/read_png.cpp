// Shades are taken as they are stored. Gamma and colour profiles describe a display, not the data.
#include "core/progress.h"
#include "io/figure_readers.h"
#include "io/input_file.h"
#include "io/readers.h"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

namespace tafoni::io {
namespace {

/// Deflate cannot shrink anything further than this.
constexpr double best_compression = 1032;
constexpr double white = 65535;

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

    /// libpng leaves `step` by longjmp on an error, so `step` must hold nothing that has a destructor.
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

    std::string_view rest_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

struct Header {
    int width = 0;
    int height = 0;
    int bit_depth = 0;
    double stored_row_bytes = 0;
    int channels = 0;  ///< Once expanded: grey or red, green and blue, and perhaps alpha.
    int passes = 0;
};

/// `expand` chooses the form that pixels are read in.
Header read_header(PngReader& reader, std::size_t file_bytes, void (*expand)(png_structp)) {
    Header header;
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
    if (header.stored_row_bytes * header.height > best_compression * static_cast<double>(file_bytes)) {
        reject(
            "Its header promises {} x {} pixels, more than {} bytes can hold. Export or download it again.",
            header.width, header.height, file_bytes);
    }
    return header;
}

/// Returns whether any pixel has a colour.
bool convert_row(const std::uint8_t* pixel, int channels, std::span<float> shades) {
    const auto sample = [&](int channel) { return pixel[2 * channel] << 8 | pixel[2 * channel + 1]; };
    bool colored = false;
    for (float& shade : shades) {
        if (channels % 2 == 0 && sample(channels - 1) < white / 2) {
            shade = no_data;
        } else if (channels < 3) {
            shade = static_cast<float>(sample(0));
        } else {
            // Rec. 709's weights, as whole numbers so that a grey stays exactly itself.
            shade = static_cast<float>((2126 * sample(0) + 7152 * sample(1) + 722 * sample(2)) / 10000.0);
            colored = colored || sample(0) != sample(1) || sample(1) != sample(2);
        }
        pixel += 2 * channels;
    }
    return colored;
}

}  // namespace

Survey read_png(std::string_view bytes, Intake& intake) {
    PngReader reader(bytes);
    const Header header = read_header(reader, bytes.size(), png_set_expand_16);
    Survey survey = {
        .format = "PNG", .values = claimed_grid(header.width, header.height, intake), .white = white};

    // An interlaced image is visited several times, so all of it is kept.
    Grid<std::uint8_t> rows(2 * header.channels * header.width, header.passes > 1 ? header.height : 1);
    intake.require_room(bytes_of(rows));
    ProgressMeter meter(intake.context, reading_stage,
                        header.passes * static_cast<double>(survey.values.size()));
    for (int pass = 1; pass <= header.passes; ++pass) {
        for (int row = 0; row < header.height; ++row) {
            meter.advance(header.width);
            std::uint8_t* pixels = &rows(0, row % rows.height());
            reader.run([&](png_structp png, png_infop) { png_read_row(png, pixels, nullptr); });
            if (pass == header.passes)
                survey.colored |= convert_row(pixels, header.channels, survey.values.row(row));
        }
    }

    if (survey.colored)
        survey.height_notes.emplace_back(
            "The image has colours; their brightness was taken as height. If they stand for heights, give "
            "--legend.");
    if (header.bit_depth < 16) {
        survey.height_notes.push_back(fmt::format(
            "The image has only {} shades, so gentle slopes may show terraces.", 1 << header.bit_depth));
    }
    return survey;
}

Image read_png_image(std::string_view bytes, Intake& intake, std::string* exif) {
    PngReader reader(bytes);
    const Header header = read_header(reader, bytes.size(), [](png_structp png) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    });
    png_uint_32 exif_size = 0;
    png_bytep exif_data = nullptr;
    reader.run([&](png_structp png, png_infop info) { png_get_eXIf_1(png, info, &exif_size, &exif_data); });
    if (exif && exif_data) exif->assign("Exif\0\0", 6).append(exif_data, exif_data + exif_size);
    Image image = claimed_image(header.width, header.height, intake);
    ProgressMeter meter(intake.context, reading_stage, header.passes * static_cast<double>(image.size()));
    for (int visit = 0; visit < header.passes * header.height; ++visit) {
        meter.advance(header.width);
        auto* pixels = reinterpret_cast<png_bytep>(&image(0, visit % header.height));
        reader.run([&](png_structp png, png_infop) { png_read_row(png, pixels, nullptr); });
    }
    return image;
}

}  // namespace tafoni::io
