#include "gis/dataset.h"

#include "core/fail.h"

#include <array>

namespace tafoni::gis {
namespace {

constexpr auto formats = std::to_array<Format>({
    {"GTiff", "GeoTIFF", DataKind::raster},
    {"VRT", "VRT", DataKind::raster},
    {"HFA", "IMG", DataKind::raster},
    {"DTED", "DTED", DataKind::raster},
    {"SRTMHGT", "SRTM", DataKind::raster},
    {"netCDF", "netCDF", DataKind::raster},
    // Of these GDAL reads only the sidecars, unless a VRT names them.
    {"PNG", "PNG", DataKind::raster},
    {"AAIGrid", "ESRI ASCII", DataKind::raster},
    {"XYZ", "XYZ", DataKind::raster},
    {"GeoJSON", "GeoJSON", DataKind::vector},
    {"ESRI Shapefile", "Shapefile", DataKind::vector},
    {"GPKG", "GeoPackage", DataKind::vector},
    {"KML", "KML", DataKind::vector},
});

Owned<GDALDatasetH> try_to_open(const std::string& name, const Format& format) {
    const std::array<const char*, 2> driver = {format.driver};
    GDAL(CPLErrorReset)();
    GDALDatasetH handle =
        GDAL(GDALOpenEx)(name.c_str(), static_cast<unsigned>(format.kind), driver.data(), nullptr, nullptr);
    if (!handle) return nullptr;
    Owned<GDALDatasetH> dataset(handle, GDAL(GDALClose));
    // GDAL would open that file, wherever it is, as soon as it is asked for a mask.
    if (GDAL(GDALGetMetadataItem)(handle, "OVERVIEW_FILE", "OVERVIEWS")) {
        fail(ErrorKind::bad_input,
             "Its metadata names an OVERVIEW_FILE, which Tafoni does not open. Copy it with gdal_translate.");
    }
    return dataset;
}

}  // namespace

std::string plain_name(const std::filesystem::path& path) {
    std::string name = std::filesystem::absolute(path).string();
    const auto holds = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (name.starts_with("/vsi") || holds("://") || holds("<VRTDataset"))
        fail(ErrorKind::bad_input, "GDAL would not take its path for that of a file. Move or rename it.");
    return name;
}

const Format* identify(const std::string& name, DataKind kind) {
    const Session session;
    for (const Format& format : formats) {
        const std::array<const char*, 2> driver = {format.driver};
        if (format.kind == kind &&
            GDAL(GDALIdentifyDriverEx)(name.c_str(), static_cast<unsigned>(kind), driver.data(), nullptr))
            return &format;
    }
    return nullptr;
}

Owned<GDALDatasetH> open_dataset(const std::string& name, const Format& format) {
    Owned<GDALDatasetH> dataset = try_to_open(name, format);
    if (dataset) return dataset;
    if (format.name == "GeoPackage" && GDAL(CPLGetLastErrorType)() == CE_None)
        fail(ErrorKind::bad_input,
             "It holds no lines or polygons. If it holds heights, convert it to a GeoTIFF.");
    fail(ErrorKind::bad_input, "It is a damaged {} file ({}). Export or download it again.", format.name,
         last_error());
}

void check_overviews(const std::string& name, const Format& format) {
    try_to_open(name, format);
}

}  // namespace tafoni::gis
