// Opening files, by the drivers that Tafoni allows.
#pragma once

#include "gis/coordinate_system.h"
#include "gis/gdal.h"

#include <filesystem>

namespace tafoni::gis {

enum class DataKind { raster = GDAL_OF_RASTER, vector = GDAL_OF_VECTOR };

struct Format {
    const char* driver;
    std::string_view name;
    DataKind kind;
};

/// GDAL gives a meaning to names such as NETCDF:file or /vsizip/file, and takes a name that holds a VRT's XML
/// for that VRT. Throws an Error of kind `bad_input` if the absolute path is still such a name.
std::string plain_name(const std::filesystem::path& path);

/// By the file's name and opening bytes. Null if no allowed driver knows it.
const Format* identify(const std::string& name, DataKind kind);

/// Throws an Error of kind `bad_input` if the file is damaged, or names another as its overviews.
Owned<GDALDatasetH> open_dataset(const std::string& name, const Format& format);

/// The second of those checks alone, for a file that GDAL would pass over if it were damaged.
void check_overviews(const std::string& name, const Format& format);

/// `system` may be null.
std::optional<CoordinateSystem> describe_system(OGRSpatialReferenceH system);

}  // namespace tafoni::gis
