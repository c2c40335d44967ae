#include "gis/raster_file.h"

#include "core/fail.h"
#include "core/text.h"
#include "gis/dataset.h"
#include "gis/source_files.h"

#include <glm/common.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace tafoni::gis {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

using Geotransform = std::array<double, 6>;

std::string item_of(GDALMajorObjectH object, const char* name, const char* domain = nullptr) {
    return text_of(GDAL(GDALGetMetadataItem)(object, name, domain));
}

std::optional<Geotransform> geotransform_of(GDALDatasetH dataset) {
    Geotransform numbers = {};
    return GDAL(GDALGetGeoTransform)(dataset, numbers.data()) == CE_None ? std::optional(numbers)
                                                                         : std::nullopt;
}

/// `inset` is how many cells the first sample lies from the geotransform's origin.
GridPlacement placement_of(const Geotransform& numbers, Extent<int> size, double inset) {
    const glm::dvec2 corner = {numbers[0], numbers[3]};
    const glm::dvec2 per_column = {numbers[1], numbers[4]};
    const glm::dvec2 per_row = {numbers[2], numbers[5]};
    const glm::dvec2 cells = glm::dvec2(size.width, size.height) - (1 - 2 * inset);
    return {corner + inset * (per_column + per_row), per_column, per_row,
            corner + per_column * cells.x / 2.0 + per_row * cells.y / 2.0};
}

/// Of a netCDF file that has several variables.
std::string height_variable(GDALDatasetH dataset) {
    char** items = GDAL(GDALGetMetadata)(dataset, "SUBDATASETS");
    std::vector<std::string> names;
    std::string address;
    std::string likeliest;
    for (int i = 1;; ++i) {
        const std::string own =
            text_of(GDAL(CSLFetchNameValue)(items, fmt::format("SUBDATASET_{}_NAME", i).c_str()));
        if (own.empty()) break;
        const std::string name = lower_case(names.emplace_back(own.substr(own.rfind(':') + 1)));
        const auto starts = [&](std::string_view start) { return name.starts_with(start); };
        // The shortest, since elevation_error is not the elevation.
        if (name != "z" &&
            std::ranges::none_of(std::array{"elev", "height", "topo", "alt", "dem", "dtm"}, starts))
            continue;
        if (likeliest.empty() || name.size() < likeliest.size())
            std::tie(likeliest, address) = std::pair(name, own);
    }
    if (!address.empty()) return address;
    if (names.empty()) fail(ErrorKind::bad_input, "It holds no grid. Export it again.");
    fail(ErrorKind::bad_input, "Any of {:.100} could be its heights. Copy the right one with gdal_translate.",
         list_text(std::vector<std::string_view>(names.begin(), names.end())));
}

/// GDAL only warns of a netCDF grid that it goes on to misplace.
void check_netcdf_axes() {
    if (has_warned("not spaced evenly"))
        fail(ErrorKind::bad_input, "Its latitudes are not evenly spaced. Resample it with gdalwarp -geoloc.");
    for (const char* axis : {"lat", "latitude", "y"}) {
        if (has_warned(fmt::format("({}) is not a Longitude", axis)))
            fail(ErrorKind::bad_input,
                 "Its grid is stored by columns. Save it with its dimensions as (y, x).");
    }
}

/// Calls visit(row, its samples) from the first row on, and holds one row of blocks at a time.
template <class Visit>
void for_each_row(GDALRasterBandH band, Extent<int> size, const Visit& visit) {
    Extent<int> block;
    GDAL(GDALGetBlockSize)(band, &block.width, &block.height);
    std::vector<double> samples(size.width);
    for (int row = 0; row < size.height; ++row) {
        if (GDAL(GDALRasterIO)(band, GF_Read, 0, row, size.width, 1, samples.data(), size.width, 1,
                               GDT_Float64, 0, 0) != CE_None) {
            fail(ErrorKind::bad_input, "Its samples cannot be decoded ({}). Export or download it again.",
                 last_error());
        }
        visit(row, samples);
        if ((row + 1) % block.height == 0) GDAL(GDALFlushRasterCache)(band);
    }
}

/// Returns whether any sample that `mask` hides was not NaN before.
bool hide(GDALRasterBandH mask, GridView<float> samples, const RasterFile::RowListener& on_row) {
    bool hid = false;
    for_each_row(mask, {samples.width, samples.height}, [&](int row, const std::vector<double>& opacities) {
        on_row(row);
        for (int column = 0; column < samples.width; ++column) {
            if (opacities[column] > 0 || std::isnan(samples(column, row))) continue;
            samples(column, row) = not_a_number;
            hid = true;
        }
    });
    return hid;
}

/// The gaps between a VRT's tiles, and the blocks that a sparse TIFF leaves out, would read as 0.
void hide_gaps(GDALRasterBandH band, GridView<float> part, const glm::ivec2& corner) {
    const int status =
        GDAL(GDALGetDataCoverageStatus)(band, corner.x, corner.y, part.width, part.height, 0, nullptr);
    if (!(status & GDAL_DATA_COVERAGE_STATUS_EMPTY)) return;
    if (!(status & GDAL_DATA_COVERAGE_STATUS_DATA)) {
        for (int row = 0; row < part.height; ++row) std::ranges::fill(part.row(row), not_a_number);
    } else if (part.width > 1 || part.height > 1) {
        const glm::ivec2 cut =
            part.width > part.height ? glm::ivec2(part.width / 2, 0) : glm::ivec2(0, part.height / 2);
        hide_gaps(band, part.part(0, 0, cut.x > 0 ? cut.x : part.width, cut.y > 0 ? cut.y : part.height),
                  corner);
        hide_gaps(band, part.part(cut.x, cut.y, part.width - cut.x, part.height - cut.y), corner + cut);
    }
}

class GdalRaster final : public RasterFile {
public:
    GdalRaster(const std::string& name, const Format& format, bool is_resampled) {
        describe(name, format);
        info_.is_portable = info_.is_portable && !is_resampled;
    }

    GdalRaster(std::string bytes, const glm::ivec2& corner) : bytes_(std::move(bytes)) {
        const char* name =
            memory_file_
                .emplace(fmt::format("{}{:02}{}{:03}.hgt", corner.y < 0 ? 'S' : 'N', std::abs(corner.y),
                                     corner.x < 0 ? 'W' : 'E', std::abs(corner.x)))
                .path();
        GDAL(VSIFCloseL)
        (GDAL(VSIFileFromMemBuffer)(name, reinterpret_cast<GByte*>(bytes_.data()), bytes_.size(), FALSE));
        describe(name, {"SRTMHGT", "SRTM", DataKind::raster});
        // The outer samples lie on whole degrees, which GDAL's shift by half a cell would blur.
        const glm::dvec2 step = 1.0 / glm::dvec2(info_.size.width - 1, info_.size.height - 1);
        info_.placement = {corner + glm::ivec2(0, 1), {step.x, 0}, {0, -step.y}, glm::dvec2(corner) + 0.5};
    }

    [[nodiscard]] const RasterInfo& info() const override { return info_; }

    [[nodiscard]] std::string metadata(const char* name) const override {
        return item_of(dataset_.get(), name);
    }

    void read(int index, GridView<float> samples, const RowListener& on_row) const override {
        for_each_row(band(index), info_.size, [&](int row, const std::vector<double>& values) {
            on_row(row);
            std::ranges::transform(values, samples.row(row).begin(), [&](double value) {
                if (is_signed_byte_ && value > 127) value -= 256;
                return value == info_.no_data ? not_a_number : static_cast<float>(value);
            });
        });
        if (!info_.no_data) hide_gaps(band(index), samples, {0, 0});
        if (has_alpha_) hide(band(info_.bands), samples, on_row);
    }

    bool apply_mask(GridView<float> samples, const RowListener& on_row) const override {
        const bool is_implied = GDAL(GDALGetMaskFlags)(band(0)) & (GMF_ALL_VALID | GMF_ALPHA | GMF_NODATA);
        return !is_implied && hide(GDAL(GDALGetMaskBand)(band(0)), samples, on_row);
    }

private:
    [[nodiscard]] GDALRasterBandH band(int index) const {
        return GDAL(GDALGetRasterBand)(dataset_.get(), index + 1);
    }

    void describe(const std::string& name, const Format& format) {
        dataset_ = open_dataset(name, format);
        if (GDAL(GDALGetRasterCount)(dataset_.get()) == 0)
            dataset_ = open_dataset(height_variable(dataset_.get()), format);
        check_netcdf_axes();
        GDALDatasetH dataset = dataset_.get();
        const int bands = GDAL(GDALGetRasterCount)(dataset);
        has_alpha_ = bands > 1 && GDAL(GDALGetRasterColorInterpretation)(band(bands - 1)) == GCI_AlphaBand;
        const std::string compression = item_of(dataset, "COMPRESSION", "IMAGE_STRUCTURE");
        info_ = {
            .format = std::string(format.name),
            .size = {GDAL(GDALGetRasterXSize)(dataset), GDAL(GDALGetRasterYSize)(dataset)},
            .bands = has_alpha_ ? bands - 1 : bands,
            .system = describe_system(GDAL(GDALGetSpatialRef)(dataset)),
            .is_photograph = item_of(dataset, "SOURCE_COLOR_SPACE", "IMAGE_STRUCTURE") == "YCbCr",
            .samples_are_points = metadata(GDALMD_AREA_OR_POINT) == GDALMD_AOP_POINT,
            .is_portable = !compression.ends_with("JPEG") && compression != "WEBP" && compression != "JXL"};
        info_.variable = item_of(band(0), "NETCDF_VARNAME");
        info_.has_control_points = GDAL(GDALGetGCPCount)(dataset) > 0;
        describe_samples();
        describe_placement(name, format);
    }

    void describe_samples() {
        const GDALDataType type = GDAL(GDALGetRasterDataType)(band(0));
        if (GDAL(GDALDataTypeIsComplex)(type))
            fail(ErrorKind::bad_input,
                 "Its samples are complex numbers, not heights. Use the elevation file.");
        is_signed_byte_ = item_of(band(0), "PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE";
        if (!GDAL(GDALDataTypeIsSigned)(type) && !is_signed_byte_) {
            const auto bits = parse_number(item_of(band(0), "NBITS", "IMAGE_STRUCTURE"));
            info_.full_scale =
                std::ldexp(1.0, static_cast<int>(bits.value_or(GDAL(GDALGetDataTypeSizeBits)(type)))) - 1;
        }
        int is_declared = FALSE;
        const double mark = GDAL(GDALGetRasterNoDataValue)(band(0), &is_declared);
        // The mark may be text, which need not name a float exactly.
        if (is_declared) info_.no_data = type == GDT_Float32 ? static_cast<float>(mark) : mark;
        info_.scale = GDAL(GDALGetRasterScale)(band(0), nullptr);
        info_.offset = GDAL(GDALGetRasterOffset)(band(0), nullptr);
        info_.height_unit = unit_named(text_of(GDAL(GDALGetRasterUnitType)(band(0))));
        if (item_of(band(0), "positive") == "down") info_.height_unit = -info_.height_unit.value_or(1);
    }

    void describe_placement(const std::string& name, const Format& format) {
        const auto shifted = geotransform_of(dataset_.get());
        if (!shifted) return;
        info_.placement = placement_of(*shifted, info_.size, 0.5);
        if (!info_.samples_are_points || format.name != "GeoTIFF") return;
        // GDAL moves such a file's tie point by half a cell, and moving it back would round it.
        const Session unshifting;
        GDAL(CPLSetThreadLocalConfigOption)("GTIFF_POINT_GEO_IGNORE", "YES");
        const auto tied = geotransform_of(open_dataset(name, format).get());
        if (tied && tied != shifted) info_.placement = placement_of(*tied, info_.size, 0);
    }

    Session session_;
    std::string bytes_;
    std::optional<MemoryFile> memory_file_;
    Owned<GDALDatasetH> dataset_;
    RasterInfo info_;
    bool has_alpha_ = false;
    bool is_signed_byte_ = false;
};

}  // namespace

std::unique_ptr<RasterFile> RasterFile::open(const std::filesystem::path& path) {
    const bool is_resampled = vetted_sources(path).are_resampled;
    const Format* format = identify(plain_name(path), DataKind::raster);
    return format ? std::make_unique<GdalRaster>(plain_name(path), *format, is_resampled) : nullptr;
}

std::unique_ptr<RasterFile> RasterFile::open_srtm(std::string bytes, const glm::ivec2& corner) {
    return std::make_unique<GdalRaster>(std::move(bytes), corner);
}

}  // namespace tafoni::gis
