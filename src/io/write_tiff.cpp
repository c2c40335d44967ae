// Uncompressed GeoTIFF in strips, whose samples are points.
#include "io/formats.h"
#include "io/kernels.h"
#include "io/map_frame.h"
#include "io/tiff_file.h"
#include "io/writers.h"

#include <fmt/core.h>

#include <array>
#include <sstream>
#include <vector>

namespace tafoni::io {
namespace {

/// Readers load a strip at a time, and writing one costs a few system calls.
constexpr std::size_t strip_bytes = 1 << 20;
/// Classic TIFF ends at 4 GiB. The rest is room for the directory.
constexpr double classic_tiff_bytes = 4.2e9;

struct SampleLayout {
    int channels;
    int bytes;
    int format;
};

TIFFFieldInfo declaration(GeoTag tag, TIFFDataType type, const char* name) {
    const bool counted = type != TIFF_ASCII;
    return {tag,     TIFF_VARIABLE,          TIFF_VARIABLE, type, FIELD_CUSTOM, /*field_oktochange=*/true,
            counted, const_cast<char*>(name)};
}

template <class T>
void set_array(TIFF* tiff, GeoTag tag, const std::vector<T>& values) {
    if (!values.empty()) TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
}

void set_system(TIFF* tiff, const MapFrame& frame) {
    // Version 1.1.0 and three keys: the kind of model, that samples are points, and metres or WGS 84.
    using Keys = std::vector<std::uint16_t>;
    if (!frame.is_on_body() && (!frame.system || frame.system->unit == 1))
        return set_array(tiff, key_directory_tag,
                         Keys{1, 1, 0, 3, 1024, 0, 1, 32767, 1025, 0, 1, 2, 3076, 0, 1, 9001});
    if (frame.epsg() == gis::wgs84().epsg)
        return set_array(tiff, key_directory_tag,
                         Keys{1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 2, 2048, 0, 1, 4326});

    std::stringstream bytes(gis::geotiff_naming(*frame.system));
    const TiffFile model(bytes, "r");
    if (!model.get()) return;
    set_array(tiff, key_directory_tag, model.array<std::uint16_t>(key_directory_tag));
    set_array(tiff, key_doubles_tag, model.array<double>(key_doubles_tag));
    if (const std::string text = model.text(key_text_tag); !text.empty())
        TIFFSetField(tiff, key_text_tag, text.c_str());
}

void set_georeference(TIFF* tiff, const Georeference& place) {
    const std::array declarations = {declaration(pixel_scale_tag, TIFF_DOUBLE, "ModelPixelScale"),
                                     declaration(tiepoint_tag, TIFF_DOUBLE, "ModelTiepoint"),
                                     declaration(transformation_tag, TIFF_DOUBLE, "ModelTransformation"),
                                     declaration(key_directory_tag, TIFF_SHORT, "GeoKeyDirectory"),
                                     declaration(key_doubles_tag, TIFF_DOUBLE, "GeoDoubleParams"),
                                     declaration(key_text_tag, TIFF_ASCII, "GeoAsciiParams"),
                                     declaration(gdal_metadata_tag, TIFF_ASCII, "GDALMetadata"),
                                     declaration(gdal_no_data_tag, TIFF_ASCII, "GDALNoData")};
    TIFFMergeFieldInfo(tiff, declarations.data(), declarations.size());

    const MapFrame frame = frame_of(place);
    const glm::dvec2 first = frame.at(place.origin);
    const glm::dvec2 across = frame.per_x * place.spacing;
    const glm::dvec2 down = frame.per_z * place.spacing;
    if (frame.is_north_up()) {
        set_array<double>(tiff, pixel_scale_tag, {across.x, -down.y, 0});
        set_array<double>(tiff, tiepoint_tag, {0, 0, 0, first.x, first.y, 0});
    } else {
        set_array<double>(
            tiff, transformation_tag,
            {across.x, down.x, 0, first.x, across.y, down.y, 0, first.y, 0, 0, 0, 0, 0, 0, 0, 1});
    }
    set_system(tiff, frame);
    // On no map, the tie point says as much.
    const bool is_world =
        first == MapFrame().at(place.origin) && across.x == place.spacing && !frame.is_on_body();
    if (!place.map || (is_world && (!frame.system || frame.system->unit == 1))) return;
    // On a map in feet, heights with no unit would be taken as feet too.
    const std::string metadata =
        fmt::format(R"(<GDALMetadata><Item name="{}">{} {} {} {} {} {}</Item>{}</GDALMetadata>)",
                    geotiff_window, place.origin.x, place.origin.y, place.spacing, first.x, first.y, across.x,
                    frame.system && frame.system->likely_height_unit() != 1
                        ? R"(<Item name="UNITTYPE" sample="0" role="unittype">m</Item>)"
                        : "");
    TIFFSetField(tiff, gdal_metadata_tag, metadata.c_str());
}

class TiffWriter {
public:
    TiffWriter(OutputFile& file, Extent<int> size, const Georeference& place, SampleLayout layout)
        : file_(file),
          row_bytes_(static_cast<std::size_t>(size.width) * layout.channels * layout.bytes),
          rows_per_strip_(std::bit_floor(std::clamp<std::size_t>(strip_bytes / row_bytes_, 1, size.height))),
          tiff_(file.stream(),
                static_cast<double>(row_bytes_) * size.height > classic_tiff_bytes ? "wl8" : "wl") {
        require(tiff_.get() != nullptr);
        file.require_space(static_cast<double>(row_bytes_) * size.height);
        set_layout(size, layout);
        set_georeference(tiff_.get(), place);
        if (layout.format == SAMPLEFORMAT_IEEEFP) TIFFSetField(tiff_.get(), gdal_no_data_tag, "nan");
    }

    /// Takes any number of rows: libtiff appends to a strip that is written twice running.
    void add(std::span<std::byte> rows) {
        const std::size_t full_strip = rows_per_strip_ * row_bytes_;
        while (!rows.empty()) {
            const auto count =
                static_cast<tmsize_t>(std::min(rows.size(), full_strip - written_ % full_strip));
            require(TIFFWriteRawStrip(tiff_.get(), written_ / full_strip, rows.data(), count) == count);
            written_ += count;
            rows = rows.subspan(count);
        }
    }

    void finish() { require(TIFFWriteDirectory(tiff_.get()) != 0); }

private:
    void set_layout(Extent<int> size, SampleLayout layout) {
        TIFF* tiff = tiff_.get();
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows_per_strip_));
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, layout.channels);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * layout.bytes);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, layout.format);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                     layout.channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
        const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        if (layout.channels == 4) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    }

    void require(bool succeeded) const {
        file_.check();
        if (!succeeded) file_.give_up(tiff_.last_error());
    }

    OutputFile& file_;
    std::size_t row_bytes_;
    std::size_t rows_per_strip_;
    TiffFile tiff_;
    std::size_t written_ = 0;
};

}  // namespace

void write_tiff(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    TiffWriter tiff(file, {source.width, source.height}, source.place,
                    {1, sizeof(float), SAMPLEFORMAT_IEEEFP});
    for_each_strip(source, context, writing,
                   [&](int, GridView<float> strip) { tiff.add(std::as_writable_bytes(samples_of(strip))); });
    tiff.finish();
}

void write_tiff_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context) {
    const int channels = source.has_alpha ? 4 : 3;
    TiffWriter tiff(file, {source.width, source.height}, source.place, {channels, 1, SAMPLEFORMAT_UINT});
    std::vector<std::uint8_t> packed;
    for_each_strip(source, context, writing, [&](int, GridView<Pixel> strip) {
        packed.resize(samples_of(strip).size() * channels);
        pack_pixels(samples_of(strip), source.has_alpha, packed.data());
        tiff.add(std::as_writable_bytes(std::span(packed)));
    });
    tiff.finish();
}

}  // namespace tafoni::io
