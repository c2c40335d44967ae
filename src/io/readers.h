// One function a format. Each reports what the file says, for elevation.cpp and world_map.cpp to interpret.
#pragma once

#include <tafoni/io/elevation.h>
#include <tafoni/io/world_map.h>

#include "io/survey.h"

namespace tafoni::io {

struct SurveyRequest {
    GridCoding coding;
    /// The user gave --input-range, and so takes the file for an image.
    bool is_image = false;
    bool is_world = false;
};

/// Picks a reader for each tile, joins them, and measures their cells. Its errors name the file.
Survey read_survey(std::span<const std::filesystem::path> paths, const SurveyRequest& request,
                   Intake& intake);
Elevation to_elevation(Survey survey, const ElevationOptions& options, Intake& intake);
Reading<WorldMap> to_world_map(Survey survey, const WorldMapOptions& options, Intake& intake);

/// Whatever GDAL reads. Nothing if the file is of no such format.
std::optional<Survey> read_raster(const std::filesystem::path& path, const SurveyRequest& request,
                                  Intake& intake);
Survey read_hgt(const std::filesystem::path& path, Intake& intake);
bool is_hgt_size(std::size_t bytes);
/// Places a PNG by its world file, if it has one.
void place_by_sidecars(Survey& survey, const std::filesystem::path& path, Intake& intake);
/// What the .prj beside a file says.
std::optional<gis::CoordinateSystem> system_beside(const std::filesystem::path& path, Intake& intake);

Survey read_png(std::string_view bytes, Intake& intake);
Survey read_exr(std::string_view bytes, Intake& intake);
/// Headerless little-endian samples: 16-bit shades, or 32-bit floats.
Survey read_raw(const std::filesystem::path& path, bool floats, std::optional<Extent<int>> samples,
                Intake& intake);

bool is_ascii_grid(std::string_view text);
Survey read_ascii_grid(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                       Intake& intake);
/// A list of points may have a .prj beside its `path`.
Survey read_csv(std::string_view text, const std::filesystem::path& path, Intake& intake);
/// Points on a grid, one a line and in any order.
Survey read_xyz(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                const Intake& intake);

/// If a legend or an encoding other than shades says what the picture's colours stand for, those heights
/// become the survey's values. Colours that look encoded are otherwise in doubt.
void decode_colors(Survey& survey, const Image& picture, const SurveyRequest& request, Intake& intake);
bool names_colors(const GridCoding& coding);

/// Each tile has a map.
Survey join_tiles(std::vector<Survey> tiles, std::span<const std::filesystem::path> paths, Intake& intake);

/// Makes the survey an equirectangular map of a whole world, by its own georeference if it has one. What it
/// leaves out is no-data, or if `is_painted` like the nearest part of its meridian.
void fit_to_world(Survey& survey, bool is_painted, Intake& intake);

}  // namespace tafoni::io
