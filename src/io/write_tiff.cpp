// Writes uncompressed GeoTIFF in strips, with PixelIsPoint registration (the georeference locates samples,
// not cell corners). A raster's `place` is in world coordinates (X east, Z south, in metres). A `MapFrame`
// converts those to map coordinates: the input's own, or by default x = X and y = -Z.
#include "io/formats.h"
#include "io/kernels.h"
#include "io/map_frame.h"
#include "io/tiff_file.h"
#include "io/writers.h"

#include <fmt/format.h>

#include <array>
#include <cassert>
#include <fstream>
#include <sstream>
#include <vector>

namespace tafoni::io {
namespace {

/// The size of a strip. Readers load one at a time, and writing one costs a few system calls.
constexpr std::size_t tiff_strip_bytes = 1 << 20;
/// Larger images use BigTIFF. Classic TIFF ends at 4 GiB, and the difference leaves room for the directory.
constexpr double max_classic_tiff_bytes = 4.2e9;

struct TiffSampleFormat {
    int channels;
    int bytes;   ///< Per channel.
    int format;  ///< A SAMPLEFORMAT_ constant of libtiff.
};

/// `has_own_tiff_layout` knows earlier exports by this, so it must not change.
std::size_t tiff_rows_per_strip(std::size_t row_bytes, std::size_t rows) {
    return std::bit_floor(std::clamp<std::size_t>(tiff_strip_bytes / row_bytes, 1, rows));
}

/// Declares a tag of variable length, which libtiff does not know by itself.
TIFFFieldInfo tiff_field_info(GeoTag tag, TIFFDataType type, const char* name) {
    const bool counted = type != TIFF_ASCII;
    return {tag,     TIFF_VARIABLE,          TIFF_VARIABLE, type, FIELD_CUSTOM, /*field_oktochange=*/true,
            counted, const_cast<char*>(name)};
}

template <class T>
void set_array_tag(TIFF* tiff, GeoTag tag, const std::vector<T>& values) {
    if (!values.empty()) TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
}

/// Writes the GeoKeys of the frame's coordinate system.
void set_geo_keys(TIFF* tiff, const MapFrame& frame) {
    // A key directory is the header {1, 1, 0, key count}, followed by {key, 0, 1, value} for each key.
    using Keys = std::vector<std::uint16_t>;
    const Keys local_metres = {
        1,    1, 0, 3,      // Version 1.1.0, with three keys.
        1024, 0, 1, 32767,  // Model type: user-defined.
        1025, 0, 1, 2,      // Raster type: PixelIsPoint.
        3076, 0, 1, 9001,   // Linear unit: metre.
    };
    const Keys wgs84_degrees = {
        1,    1, 0, 3,     // Version 1.1.0, with three keys.
        1024, 0, 1, 2,     // Model type: geographic.
        1025, 0, 1, 2,     // Raster type: PixelIsPoint.
        2048, 0, 1, 4326,  // Geographic system: WGS 84.
    };
    if (!frame.has_datum() && (!frame.system || frame.system->unit == 1))
        return set_array_tag(tiff, key_directory_tag, local_metres);
    if (frame.epsg() == gis::wgs84().epsg) return set_array_tag(tiff, key_directory_tag, wgs84_degrees);

    // For any other system, copy the keys from a GeoTIFF that GDAL makes.
    std::stringstream bytes(gis::geotiff_template(*frame.system));
    const TiffFile example(bytes, "r");
    if (!example.get()) return;
    set_array_tag(tiff, key_directory_tag, example.array<std::uint16_t>(key_directory_tag));
    set_array_tag(tiff, key_doubles_tag, example.array<double>(key_doubles_tag));
    if (const std::string text = example.text(key_text_tag); !text.empty())
        TIFFSetField(tiff, key_text_tag, text.c_str());
}

void set_geotiff_tags(TIFF* tiff, const Georeference& place) {
    const std::array declarations = {tiff_field_info(pixel_scale_tag, TIFF_DOUBLE, "ModelPixelScale"),
                                     tiff_field_info(tiepoint_tag, TIFF_DOUBLE, "ModelTiepoint"),
                                     tiff_field_info(transformation_tag, TIFF_DOUBLE, "ModelTransformation"),
                                     tiff_field_info(key_directory_tag, TIFF_SHORT, "GeoKeyDirectory"),
                                     tiff_field_info(key_doubles_tag, TIFF_DOUBLE, "GeoDoubleParams"),
                                     tiff_field_info(key_text_tag, TIFF_ASCII, "GeoAsciiParams"),
                                     tiff_field_info(gdal_metadata_tag, TIFF_ASCII, "GDALMetadata"),
                                     tiff_field_info(gdal_no_data_tag, TIFF_ASCII, "GDALNoData")};
    TIFFMergeFieldInfo(tiff, declarations.data(), declarations.size());

    const MapFrame frame = frame_of(place);
    // The map position of the first sample, and the map steps per column and per row.
    const glm::dvec2 first = frame.at(place.origin);
    const glm::dvec2 across = frame.per_x * place.spacing;
    const glm::dvec2 down = frame.per_z * place.spacing;
    if (frame.is_north_up()) {
        set_array_tag<double>(tiff, pixel_scale_tag, {across.x, -down.y, 0});
        set_array_tag<double>(tiff, tiepoint_tag, {0, 0, 0, first.x, first.y, 0});
    } else {
        set_array_tag<double>(
            tiff, transformation_tag,
            {across.x, down.x, 0, first.x, across.y, down.y, 0, first.y, 0, 0, 0, 0, 0, 0, 0, 1});
    }
    set_geo_keys(tiff, frame);
    // Record the world position and spacing as metadata, so that Tafoni can restore them on reading. Skip
    // this if the map coordinates equal the world coordinates, since the tags above then suffice.
    const bool has_world_coordinates =
        first == MapFrame().at(place.origin) && across.x == place.spacing && !frame.has_datum();
    if (!place.map || (has_world_coordinates && (!frame.system || frame.system->unit == 1))) return;
    // On a map in feet, also state that the heights are in metres, or readers would assume feet.
    const std::string metadata = fmt::format(
        R"(<GDALMetadata><Item name="{}">{} {} {} {} {} {}</Item>{}</GDALMetadata>)", geotiff_position_key,
        place.origin.x, place.origin.y, place.spacing, first.x, first.y, across.x,
        frame.system && frame.system->likely_height_unit() != 1
            ? R"(<Item name="UNITTYPE" sample="0" role="unittype">m</Item>)"
            : "");
    TIFFSetField(tiff, gdal_metadata_tag, metadata.c_str());
}

class TiffWriter {
public:
    /// Starts a little-endian file (libtiff's mode "wl"), as BigTIFF ("wl8") if it is large.
    TiffWriter(OutputFile& file, Extent<int> size, const Georeference& place, TiffSampleFormat layout)
        : file_(file),
          row_bytes_(static_cast<std::size_t>(size.width) * layout.channels * layout.bytes),
          rows_per_strip_(tiff_rows_per_strip(row_bytes_, size.height)),
          tiff_(file.stream(),
                static_cast<double>(row_bytes_) * size.height > max_classic_tiff_bytes ? "wl8" : "wl") {
        require(tiff_.get() != nullptr);
        file.require_space(static_cast<double>(row_bytes_) * size.height);
        set_layout(size, layout);
        set_geotiff_tags(tiff_.get(), place);
        if (layout.format == SAMPLEFORMAT_IEEEFP) TIFFSetField(tiff_.get(), gdal_no_data_tag, "nan");
    }

    /// Appends any number of rows. libtiff appends to a strip that is written twice in succession.
    void add(std::span<std::byte> rows) {
        assert(rows.size() % row_bytes_ == 0);
        const std::size_t full_strip = rows_per_strip_ * row_bytes_;
        while (!rows.empty()) {
            const auto count =
                static_cast<tmsize_t>(std::min(rows.size(), full_strip - written_bytes_ % full_strip));
            require(TIFFWriteRawStrip(tiff_.get(), written_bytes_ / full_strip, rows.data(), count) == count);
            written_bytes_ += count;
            rows = rows.subspan(count);
        }
    }

    void finish() { require(TIFFWriteDirectory(tiff_.get()) != 0); }

private:
    void set_layout(Extent<int> size, TiffSampleFormat layout) {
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
        if (!succeeded) file_.fail_with(tiff_.last_error());
    }

    OutputFile& file_;
    std::size_t row_bytes_;
    std::size_t rows_per_strip_;
    TiffFile tiff_;
    std::size_t written_bytes_ = 0;  ///< Bytes of samples so far.
};

}  // namespace

void write_tiff(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    TiffWriter tiff(file, {source.width, source.height}, source.place,
                    {1, sizeof(float), SAMPLEFORMAT_IEEEFP});
    for_each_strip(source, context, writing_stage,
                   [&](int, GridView<float> strip) { tiff.add(std::as_writable_bytes(samples_of(strip))); });
    tiff.finish();
}

bool has_own_tiff_layout(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    const TiffFile file(stream, "rc");  // Without "c", libtiff presents one large strip as several.
    TIFF* tiff = file.get();
    if (!tiff || TIFFIsTiled(tiff)) return false;
    const auto field = [&](std::uint32_t tag, auto value) {
        TIFFGetField(tiff, tag, &value);
        return value;
    };
    const std::size_t row_bytes = sizeof(float) * field(TIFFTAG_IMAGEWIDTH, std::uint32_t{});
    const std::size_t rows = field(TIFFTAG_IMAGELENGTH, std::uint32_t{});
    const std::uint64_t header_bytes = TIFFIsBigTIFF(tiff) ? 16 : 8;
    return row_bytes > 0 && rows > 0 && TIFFScanlineSize64(tiff) == row_bytes &&
           field(TIFFTAG_SAMPLEFORMAT, std::uint16_t{}) == SAMPLEFORMAT_IEEEFP &&
           field(TIFFTAG_COMPRESSION, std::uint16_t{}) == COMPRESSION_NONE &&
           field(TIFFTAG_ROWSPERSTRIP, std::uint32_t{}) == tiff_rows_per_strip(row_bytes, rows) &&
           TIFFGetStrileOffset(tiff, 0) == header_bytes;
}

void write_tiff_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context) {
    const int channels = source.has_alpha ? 4 : 3;
    TiffWriter tiff(file, {source.width, source.height}, source.place, {channels, 1, SAMPLEFORMAT_UINT});
    std::vector<std::uint8_t> packed;
    for_each_strip(source, context, writing_stage, [&](int, GridView<Pixel> strip) {
        packed.resize(samples_of(strip).size() * channels);
        pack_pixels(samples_of(strip), source.has_alpha, packed.data());
        tiff.add(std::as_writable_bytes(std::span(packed)));
    });
    tiff.finish();
}

}  // namespace tafoni::io
