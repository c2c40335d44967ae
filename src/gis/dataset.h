// Opens GDAL datasets, using only the drivers that Tafoni allows, so that an untrusted file cannot make GDAL
// use the network or open other files. An overview is a downsampled copy of a raster, like a mipmap.
// GDAL(name) calls a function of the dynamically loaded library, and `Owned` is a smart pointer for a handle.
#pragma once

#include "gis/allowed_formats.h"
#include "gis/coordinate_system.h"
#include "gis/gdal.h"

#include <filesystem>

namespace tafoni::gis {

/// The absolute path, as a name that GDAL treats as an ordinary file. GDAL gives special meaning to names
/// such as NETCDF:file, /vsizip/file and inline VRT XML. Throws an Error of kind `bad_input` if the absolute
/// path is still such a name.
std::string safe_gdal_path(const std::filesystem::path& path);

/// Identifies a file by its name and first bytes. Null if no allowed driver recognises it.
const GisFormat* identify_format(const std::string& name, DatasetKind kind);

/// Throws an Error of kind `bad_input` if the file's extension is that of an allowed format which this GDAL
/// lacks, as that of the packages lacks netCDF.
void reject_missing_format(const std::filesystem::path& path);

/// Opens a file with the format's driver. Throws an Error of kind `bad_input` if the file is damaged, or if
/// its metadata names an overview file.
Owned<GDALDatasetH> open_dataset(const std::string& name, const GisFormat& format);

/// Throws if the file's metadata names an overview file, but tolerates damage. This is for a companion file,
/// such as a mask, that GDAL would ignore if it were damaged.
void reject_overview_reference(const std::string& name, const GisFormat& format);

/// Converts GDAL's spatial reference to a plain value. Empty if `system` is null or undefined.
std::optional<CoordinateSystem> describe_system(OGRSpatialReferenceH system);

}  // namespace tafoni::gis
