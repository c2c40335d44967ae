// The readers of DEMs (digital elevation models), one for each format, and the steps that follow them. A
// reader reports only what the file says; elevation.cpp and world_map.cpp interpret it. A sidecar is a small
// file beside the input that holds its metadata. `ReadState` carries the memory budget and collects notes.
#pragma once

#include <tafoni/io/elevation.h>
#include <tafoni/io/world_map.h>

#include "io/dem.h"

namespace tafoni::io {

/// The user's options that affect how a file is decoded.
struct DemRequest {
    GridCoding coding;  ///< The colour encoding or legend, raw size, row order and height unit.
    /// Integer samples are grey levels rather than metres. The user says so by giving --input-range.
    bool integers_are_grey = false;
    /// The file is a map of a whole planet.
    bool is_planet_map = false;
};

/// Reads each tile, mosaics the tiles, and measures the cell size in metres. Errors name the file.
Dem read_dem(std::span<const std::filesystem::path> paths, const DemRequest& request, ReadState& state);
/// Converts a DEM to a heightfield with square cells in metres and no missing samples.
Elevation to_elevation(Dem dem, const ElevationOptions& options, ReadState& state);
/// Converts a DEM to a planet's equirectangular heights or land mask.
Reading<WorldMap> to_world_map(Dem dem, const WorldMapOptions& options, ReadState& state);

/// Reads a raster through GDAL. Empty if no allowed driver recognises the file.
std::optional<Dem> read_raster(const std::filesystem::path& path, const DemRequest& request,
                               ReadState& state);
/// Reads an SRTM .hgt tile.
Dem read_hgt(const std::filesystem::path& path, ReadState& state);
/// Whether a file's length is that of an SRTM tile, 1201 or 3601 samples square.
bool is_hgt_size(std::size_t bytes);
/// Georeferences a PNG from its ESRI world file (.pgw) or other sidecars, if it has any.
void georeference_from_sidecars(Dem& dem, const std::filesystem::path& path, ReadState& state);
/// The coordinate system in the .prj beside `path`, if there is one.
std::optional<gis::CoordinateSystem> read_prj_sidecar(const std::filesystem::path& path, ReadState& state);

Dem read_png(std::string_view bytes, ReadState& state);
Dem read_exr(std::string_view bytes, ReadState& state);
/// Reads headerless 16-bit shades or, with `floats`, 32-bit floats. Without `samples`, the grid must be
/// square.
Dem read_raw(const std::filesystem::path& path, bool floats, std::optional<Extent<int>> samples,
             ReadState& state);

/// Whether the text starts with the header of an ESRI ASCII grid.
bool is_ascii_grid(std::string_view text);
Dem read_ascii_grid(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                    ReadState& state);
/// Reads a matrix of heights, or a list of points on a grid. `path` is used to find the list's .prj.
Dem read_csv(std::string_view text, const std::filesystem::path& path, ReadState& state);
/// Reads the points of a regular grid, one per line and in any order.
Dem read_xyz(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
             const ReadState& state);

/// Replaces the DEM's values with heights decoded from the image's colours, using the request's legend (a
/// colour ramp) or RGB encoding. If the user gave neither but the colours look encoded, the file is rejected
/// as ambiguous.
void decode_colors(Dem& dem, const Image& picture, const DemRequest& request, ReadState& state);
/// Whether the user gave a legend or an RGB encoding.
bool has_color_coding(const GridCoding& coding);

/// Mosaics tiles that lie on one grid. Every tile must be georeferenced.
Dem join_tiles(std::vector<Dem> tiles, std::span<const std::filesystem::path> paths, ReadState& state);

/// Makes the DEM an equirectangular map of the whole planet, using its georeference if it has one. Uncovered
/// areas become no-data or, in a land mask, copy the nearest covered pixel of their meridian.
void to_equirectangular(Dem& dem, bool is_land_mask, ReadState& state);

}  // namespace tafoni::io
