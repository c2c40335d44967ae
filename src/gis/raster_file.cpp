// GDAL is loaded at run time. GDAL(name) looks up one of its functions, and must be used within a
// `GdalSession`. `Owned` is a smart pointer for a GDAL handle.
#include "gis/raster_file.h"

#include "core/fail.h"
#include "core/text.h"
#include "gis/dataset.h"
#include "gis/source_files.h"

#include <glm/common.hpp>

#include <array>
#include <cassert>
#include <cmath>
#include <limits>

namespace tafoni::gis {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// GDAL's affine transform g: map x = g[0] + column * g[1] + row * g[2], and y likewise from g[3] to g[5].
using Geotransform = std::array<double, 6>;

std::string metadata_item(GDALMajorObjectH object, const char* name, const char* domain = nullptr) {
    return text_of(GDAL(GDALGetMetadataItem)(object, name, domain));
}

std::optional<Geotransform> geotransform_of(GDALDatasetH dataset) {
    Geotransform transform = {};
    return GDAL(GDALGetGeoTransform)(dataset, transform.data()) == CE_None ? std::optional(transform)
                                                                           : std::nullopt;
}

/// `inset` is the distance in cells from the geotransform's origin to the first sample: 0.5 if the origin is
/// the corner of a cell, and 0 if it is the sample itself.
GridPlacement placement_of(const Geotransform& transform, Extent<int> size, double inset) {
    const glm::dvec2 corner = {transform[0], transform[3]};
    const glm::dvec2 per_column = {transform[1], transform[4]};
    const glm::dvec2 per_row = {transform[2], transform[5]};
    const glm::dvec2 cells = glm::dvec2(size.width, size.height) - (1 - 2 * inset);
    return {corner + inset * (per_column + per_row), per_column, per_row,
            corner + per_column * cells.x / 2.0 + per_row * cells.y / 2.0};
}

/// Chooses the elevation among a netCDF file's variables, and returns its subdataset name.
std::string height_variable(GDALDatasetH dataset) {
    CSLConstList items = GDAL(GDALGetMetadata)(dataset, "SUBDATASETS");
    std::vector<std::string> names;
    std::string best_subdataset;
    std::string best_name;
    for (int i = 1;; ++i) {
        const std::string subdataset =
            text_of(GDAL(CSLFetchNameValue)(items, fmt::format("SUBDATASET_{}_NAME", i).c_str()));
        if (subdataset.empty()) break;
        const std::string name = lower_case(names.emplace_back(subdataset.substr(subdataset.rfind(':') + 1)));
        const auto starts = [&](std::string_view start) { return name.starts_with(start); };
        // Prefer the shortest matching name, since elevation_error is not the elevation.
        if (name != "z" &&
            std::ranges::none_of(std::array{"elev", "height", "topo", "alt", "dem", "dtm"}, starts))
            continue;
        if (best_name.empty() || name.size() < best_name.size())
            std::tie(best_name, best_subdataset) = std::pair(name, subdataset);
    }
    if (!best_subdataset.empty()) return best_subdataset;
    if (names.empty()) fail(ErrorKind::bad_input, "It holds no grid. Export it again.");
    fail(ErrorKind::bad_input, "Any of {:.100} could be its heights. Copy the right one with gdal_translate.",
         list_text(std::vector<std::string_view>(names.begin(), names.end())));
}

/// Rejects netCDF grids that GDAL would georeference wrongly with only a warning.
void check_netcdf_axes() {
    if (has_warned("not spaced evenly"))
        fail(ErrorKind::bad_input, "Its latitudes are not evenly spaced. Resample it with gdalwarp -geoloc.");
    for (const char* axis : {"lat", "latitude", "y"}) {
        if (has_warned(fmt::format("({}) is not a Longitude", axis)))
            fail(ErrorKind::bad_input,
                 "Its grid is stored by columns. Save it with its dimensions as (y, x).");
    }
}

/// Calls visit(row, samples) for each row in order. GDAL decodes and caches a file in blocks (tiles or
/// strips), and only one row of those is kept at a time.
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

/// Sets samples to NaN where `mask` is 0. Returns whether any sample changed.
bool mask_out(GDALRasterBandH mask, GridView<float> samples, const RasterFile::RowListener& on_row) {
    bool changed = false;
    for_each_row(mask, {samples.width, samples.height}, [&](int row, const std::vector<double>& opacities) {
        on_row(row);
        for (int column = 0; column < samples.width; ++column) {
            if (opacities[column] > 0 || std::isnan(samples(column, row))) continue;
            samples(column, row) = not_a_number;
            changed = true;
        }
    });
    return changed;
}

/// Sets to NaN the samples that the file lacks, which GDAL reads as 0: gaps between the tiles of a VRT (a
/// virtual mosaic), and missing blocks of a sparse TIFF. The rectangle `part` starts at column and row
/// `corner`. It is bisected recursively until each piece is all data or all gap.
void mask_out_gaps(GDALRasterBandH band, GridView<float> part, const glm::ivec2& corner) {
    const int status =
        GDAL(GDALGetDataCoverageStatus)(band, corner.x, corner.y, part.width, part.height, 0, nullptr);
    if (!(status & GDAL_DATA_COVERAGE_STATUS_EMPTY)) return;
    if (!(status & GDAL_DATA_COVERAGE_STATUS_DATA)) {
        for (int row = 0; row < part.height; ++row) std::ranges::fill(part.row(row), not_a_number);
    } else if (part.width > 1 || part.height > 1) {
        const glm::ivec2 split_at =
            part.width > part.height ? glm::ivec2(part.width / 2, 0) : glm::ivec2(0, part.height / 2);
        mask_out_gaps(band,
                      part.part(0, 0, split_at.x > 0 ? split_at.x : part.width,
                                split_at.y > 0 ? split_at.y : part.height),
                      corner);
        mask_out_gaps(band,
                      part.part(split_at.x, split_at.y, part.width - split_at.x, part.height - split_at.y),
                      corner + split_at);
    }
}

class GdalRaster final : public RasterFile {
public:
    GdalRaster(const std::string& name, const GisFormat& format, bool is_resampled) {
        open_and_describe(name, format);
        info_.is_portable = info_.is_portable && !is_resampled;
    }

    /// Opens an SRTM tile as an in-memory file, named after its corner as GDAL requires.
    GdalRaster(std::string bytes, const glm::ivec2& corner) : bytes_(std::move(bytes)) {
        const char* name =
            memory_file_
                .emplace(fmt::format("{}{:02}{}{:03}.hgt", corner.y < 0 ? 'S' : 'N', std::abs(corner.y),
                                     corner.x < 0 ? 'W' : 'E', std::abs(corner.x)))
                .path();
        GDAL(VSIFCloseL)
        (GDAL(VSIFileFromMemBuffer)(name, reinterpret_cast<GByte*>(bytes_.data()), bytes_.size(), FALSE));
        open_and_describe(name, srtm_format);
        // The outer samples lie exactly on whole degrees. GDAL's half-cell shift would add rounding error.
        const glm::dvec2 step = 1.0 / glm::dvec2(info_.size.width - 1, info_.size.height - 1);
        info_.placement = {corner + glm::ivec2(0, 1), {step.x, 0}, {0, -step.y}, glm::dvec2(corner) + 0.5};
    }

    [[nodiscard]] const RasterInfo& info() const override { return info_; }

    [[nodiscard]] std::string metadata(const char* name) const override {
        return metadata_item(dataset_.get(), name);
    }

    void read(int index, GridView<float> samples, const RowListener& on_row) const override {
        assert(samples.width == info_.size.width && samples.height == info_.size.height);
        for_each_row(band(index), info_.size, [&](int row, const std::vector<double>& values) {
            on_row(row);
            std::ranges::transform(values, samples.row(row).begin(), [&](double value) {
                if (is_signed_byte_ && value > 127) value -= 256;
                return value == info_.no_data ? not_a_number : static_cast<float>(value);
            });
        });
        if (!info_.no_data) mask_out_gaps(band(index), samples, {0, 0});
        if (has_alpha_) mask_out(band(info_.bands), samples, on_row);
    }

    bool apply_mask(GridView<float> samples, const RowListener& on_row) const override {
        assert(samples.width == info_.size.width && samples.height == info_.size.height);
        // A mask that GDAL derives from alpha or no-data adds nothing to what `read` has done.
        const bool is_implied = GDAL(GDALGetMaskFlags)(band(0)) & (GMF_ALL_VALID | GMF_ALPHA | GMF_NODATA);
        return !is_implied && mask_out(GDAL(GDALGetMaskBand)(band(0)), samples, on_row);
    }

private:
    [[nodiscard]] GDALRasterBandH band(int index) const {
        return GDAL(GDALGetRasterBand)(dataset_.get(), index + 1);
    }

    /// Opens the dataset and fills in `info_`.
    void open_and_describe(const std::string& name, const GisFormat& format) {
        dataset_ = open_dataset(name, format);
        if (GDAL(GDALGetRasterCount)(dataset_.get()) == 0)
            dataset_ = open_dataset(height_variable(dataset_.get()), format);
        check_netcdf_axes();
        GDALDatasetH dataset = dataset_.get();
        const int bands = GDAL(GDALGetRasterCount)(dataset);
        has_alpha_ = bands > 1 && GDAL(GDALGetRasterColorInterpretation)(band(bands - 1)) == GCI_AlphaBand;
        const std::string compression = metadata_item(dataset, "COMPRESSION", "IMAGE_STRUCTURE");
        info_ = {
            .format = std::string(format.name),
            .size = {GDAL(GDALGetRasterXSize)(dataset), GDAL(GDALGetRasterYSize)(dataset)},
            .bands = has_alpha_ ? bands - 1 : bands,
            .system = describe_system(GDAL(GDALGetSpatialRef)(dataset)),
            .is_photograph = metadata_item(dataset, "SOURCE_COLOR_SPACE", "IMAGE_STRUCTURE") == "YCbCr",
            .samples_are_points = metadata(GDALMD_AREA_OR_POINT) == GDALMD_AOP_POINT,
            .is_portable = !compression.ends_with("JPEG") && compression != "WEBP" && compression != "JXL"};
        info_.variable = metadata_item(band(0), "NETCDF_VARNAME");
        info_.has_control_points = GDAL(GDALGetGCPCount)(dataset) > 0;
        describe_samples();
        describe_placement(name, format);
    }

    void describe_samples() {
        const GDALDataType type = GDAL(GDALGetRasterDataType)(band(0));
        if (GDAL(GDALDataTypeIsComplex)(type))
            fail(ErrorKind::bad_input,
                 "Its samples are complex numbers, not heights. Use the elevation file.");
        is_signed_byte_ = metadata_item(band(0), "PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE";
        if (!GDAL(GDALDataTypeIsSigned)(type) && !is_signed_byte_) {
            const auto bits = parse_number(metadata_item(band(0), "NBITS", "IMAGE_STRUCTURE"));
            info_.max_unsigned_value =
                std::ldexp(1.0, static_cast<int>(bits.value_or(GDAL(GDALGetDataTypeSizeBits)(type)))) - 1;
        }
        int is_declared = FALSE;
        const double declared_value = GDAL(GDALGetRasterNoDataValue)(band(0), &is_declared);
        // The no-data value may be stored as text, so round it to the samples' precision.
        if (is_declared)
            info_.no_data = type == GDT_Float32 ? static_cast<float>(declared_value) : declared_value;
        info_.scale = GDAL(GDALGetRasterScale)(band(0), nullptr);
        info_.offset = GDAL(GDALGetRasterOffset)(band(0), nullptr);
        info_.height_unit = parse_length_unit(text_of(GDAL(GDALGetRasterUnitType)(band(0))));
        // netCDF marks depths in this way.
        if (metadata_item(band(0), "positive") == "down") info_.height_unit = -info_.height_unit.value_or(1);
    }

    void describe_placement(const std::string& name, const GisFormat& format) {
        const auto shifted = geotransform_of(dataset_.get());
        if (!shifted) return;
        info_.placement = placement_of(*shifted, info_.size, 0.5);
        if (!info_.samples_are_points || format.name != "GeoTIFF") return;
        // This GeoTIFF stores the position of its first sample, which GDAL has shifted by half a cell.
        // Undoing the shift would add rounding error, so reopen the file with the shift turned off.
        const GdalSession option_scope;
        GDAL(CPLSetThreadLocalConfigOption)("GTIFF_POINT_GEO_IGNORE", "YES");
        const auto unshifted = geotransform_of(open_dataset(name, format).get());
        if (unshifted && unshifted != shifted) info_.placement = placement_of(*unshifted, info_.size, 0);
    }

    GdalSession session_;  ///< Keeps GDAL offline and locked to this thread.
    std::string bytes_;    ///< The contents of `memory_file_`, for an SRTM tile.
    std::optional<MemoryFile> memory_file_;
    Owned<GDALDatasetH> dataset_;
    RasterInfo info_;
    bool has_alpha_ = false;
    bool is_signed_byte_ = false;  ///< GDAL gives such samples as unsigned.
};

}  // namespace

std::unique_ptr<RasterFile> RasterFile::open(const std::filesystem::path& path) {
    const bool is_resampled = checked_sources(path).are_resampled;
    const GisFormat* format = identify_format(safe_gdal_path(path), DatasetKind::raster);
    if (!format) reject_missing_format(path);
    return format ? std::make_unique<GdalRaster>(safe_gdal_path(path), *format, is_resampled) : nullptr;
}

std::unique_ptr<RasterFile> RasterFile::open_srtm(std::string bytes, const glm::ivec2& corner) {
    return std::make_unique<GdalRaster>(std::move(bytes), corner);
}

}  // namespace tafoni::gis
