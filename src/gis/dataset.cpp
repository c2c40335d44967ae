#include "gis/dataset.h"

#include "core/fail.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/utf8.h"

#include <array>

namespace tafoni::gis {
namespace {

Owned<GDALDatasetH> try_to_open(const std::string& name, const GisFormat& format) {
    const std::array<const char*, 2> driver = {format.driver};
    GDAL(CPLErrorReset)();
    GDALDatasetH handle =
        GDAL(GDALOpenEx)(name.c_str(), static_cast<unsigned>(format.kind), driver.data(), nullptr, nullptr);
    if (!handle) return nullptr;
    Owned<GDALDatasetH> dataset(handle, GDAL(GDALClose));
    // GDAL would open the overview file, wherever it is, as soon as a mask is requested.
    if (GDAL(GDALGetMetadataItem)(handle, "OVERVIEW_FILE", "OVERVIEWS")) {
        fail(ErrorKind::bad_input,
             "Its metadata names an OVERVIEW_FILE, which Tafoni does not open. Copy it with gdal_translate.");
    }
    return dataset;
}

}  // namespace

std::string safe_gdal_path(const std::filesystem::path& path) {
    std::string name = to_utf8(platform::absolute_path(path));
    const auto contains = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (name.starts_with("/vsi") || contains("://") || contains("<VRTDataset"))
        fail(ErrorKind::bad_input, "GDAL would not take its path for that of a file. Move or rename it.");
    return name;
}

const GisFormat* identify_format(const std::string& name, DatasetKind kind) {
    const GdalSession session;
    for (const GisFormat& format : allowed_formats) {
        const std::array<const char*, 2> driver = {format.driver};
        if (format.kind == kind &&
            GDAL(GDALIdentifyDriverEx)(name.c_str(), static_cast<unsigned>(kind), driver.data(), nullptr))
            return &format;
    }
    return nullptr;
}

void reject_missing_format(const std::filesystem::path& path) {
    const GdalSession session;
    if (!extension_of(path).starts_with(".nc") || GDAL(GDALGetDriverByName)("netCDF")) return;
    fail(ErrorKind::bad_input, "This build does not read netCDF. Convert it to a GeoTIFF, as QGIS can.");
}

Owned<GDALDatasetH> open_dataset(const std::string& name, const GisFormat& format) {
    Owned<GDALDatasetH> dataset = try_to_open(name, format);
    if (dataset) return dataset;
    if (format.name == "GeoPackage" && GDAL(CPLGetLastErrorType)() == CE_None)
        fail(ErrorKind::bad_input,
             "It holds no lines or polygons. If it holds heights, convert it to a GeoTIFF.");
    if (last_error().find("codec") != std::string::npos) {
        fail(ErrorKind::bad_input, "This build does not read its compression ({}). Save it with Deflate.",
             last_error());
    }
    fail(ErrorKind::bad_input, "It is a damaged {} file ({}). Export or download it again.", format.name,
         last_error());
}

void reject_overview_reference(const std::string& name, const GisFormat& format) {
    try_to_open(name, format);  // Opening makes the check. A null result means damage, which is tolerated.
}

}  // namespace tafoni::gis
