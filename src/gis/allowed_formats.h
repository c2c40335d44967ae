// The file formats that Tafoni lets GDAL (the geospatial I/O library) open.
#pragma once

#include <gdal.h>

#include <array>
#include <string_view>

namespace tafoni::gis {

enum class DatasetKind { raster = GDAL_OF_RASTER, vector = GDAL_OF_VECTOR };

struct GisFormat {
    const char* driver;        ///< GDAL's name for the driver.
    const char* registration;  ///< The function of GDAL that registers the driver.
    std::string_view name;     ///< The name shown to the user.
    DatasetKind kind;
};

inline constexpr GisFormat srtm_format = {"SRTMHGT", "GDALRegister_SRTMHGT", "SRTM", DatasetKind::raster};

/// The formats, in the order in which they are tried. No other driver is registered or used, since many of
/// them contact servers or run programs.
inline constexpr auto allowed_formats = std::to_array<GisFormat>({
    {"GTiff", "GDALRegister_GTiff", "GeoTIFF", DatasetKind::raster},
    {"VRT", "GDALRegister_VRT", "VRT", DatasetKind::raster},
    {"HFA", "GDALRegister_HFA", "IMG", DatasetKind::raster},
    {"DTED", "GDALRegister_DTED", "DTED", DatasetKind::raster},
    srtm_format,
    {"netCDF", "GDALRegister_netCDF", "netCDF", DatasetKind::raster},
    // Tafoni decodes the next three itself. GDAL reads only their sidecars (georeference files beside them),
    // unless a VRT (a virtual mosaic) names them as sources.
    {"PNG", "GDALRegister_PNG", "PNG", DatasetKind::raster},
    {"AAIGrid", "GDALRegister_AAIGrid", "ESRI ASCII", DatasetKind::raster},
    {"XYZ", "GDALRegister_XYZ", "XYZ", DatasetKind::raster},
    {"GeoJSON", "RegisterOGRGeoJSON", "GeoJSON", DatasetKind::vector},
    {"ESRI Shapefile", "RegisterOGRShape", "Shapefile", DatasetKind::vector},
    {"GPKG", "RegisterOGRGeoPackage", "GeoPackage", DatasetKind::vector},
    {"KML", "RegisterOGRKML", "KML", DatasetKind::vector},
});

}  // namespace tafoni::gis
