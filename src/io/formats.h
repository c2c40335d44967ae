// The file extensions that each writer supports, writers of small files that accompany an export, and the
// names of Tafoni's own metadata. World coordinates are metres, with X east and Z south.
#pragma once

#include <tafoni/asset/categories.h>

#include <filesystem>
#include <span>
#include <string_view>

namespace tafoni {

// The extensions that each kind of output can be written as, in lower case with the dot.
std::span<const std::string_view> number_formats();     ///< Float rasters, such as heightmaps.
std::span<const std::string_view> image_formats();      ///< 8-bit colour rasters.
std::span<const std::string_view> scene_formats();      ///< Meshes.
std::span<const std::string_view> line_formats();       ///< Polylines, such as rivers.
std::span<const std::string_view> placement_formats();  ///< Lists of instance transforms.
std::span<const std::string_view> table_formats();      ///< Columns of numbers.
std::span<const std::string_view> drawing_formats();    ///< 2D vector graphics.

/// Whether `read_figure`, which reads an outline or a closed mesh, supports the path's extension.
bool has_figure_extension(const std::filesystem::path& path);

/// Writes the legend of a raster of category indices, as a JSON list of each category's `value`, `name` and
/// `color`.
void write_legend(const std::filesystem::path& path, std::span<const Category> legend);

void write_text(const std::filesystem::path& path, std::string_view text);

/// The EXR attributes that store the sample spacing in metres, and the world X and Z of the first sample.
inline constexpr const char* exr_spacing_attribute = "tafoniSpacing";
inline constexpr const char* exr_origin_attribute = "tafoniOrigin";

/// The GeoTIFF metadata key that stores the raster's position in world coordinates. Its value is six numbers,
/// "X Z spacing x y step". X and Z locate the first sample, and they and the spacing are in metres. x, y and
/// step repeat the file's georeference, so that a reader can tell if a GIS has since cropped or warped it.
inline constexpr const char* geotiff_position_key = "TAFONI_WINDOW";

/// The no-data value of ESRI ASCII output. The customary -9999 is a real ocean depth.
inline constexpr float ascii_grid_no_data = -999999;

}  // namespace tafoni
