// Which files go with which values, and the small files that are written beside them.
#pragma once

#include <tafoni/asset/categories.h>

#include <filesystem>
#include <span>
#include <string_view>

namespace tafoni {

/// The extensions that each writer takes, in lower case with the dot.
std::span<const std::string_view> number_formats();
std::span<const std::string_view> image_formats();
std::span<const std::string_view> scene_formats();
std::span<const std::string_view> line_formats();
std::span<const std::string_view> placement_formats();
std::span<const std::string_view> table_formats();
std::span<const std::string_view> drawing_formats();

/// Whether the extension is one that `read_figure` takes.
bool names_figure(const std::filesystem::path& path);

/// As JSON: a list with each category's `value`, `name` and `color`.
void write_legend(const std::filesystem::path& path, std::span<const Category> legend);

void write_text(const std::filesystem::path& path, std::string_view text);

/// The attributes in which an EXR keeps the metres between its samples, and the X and Z of its first.
inline constexpr const char* exr_spacing = "tafoniSpacing";
inline constexpr const char* exr_origin = "tafoniOrigin";

/// The metadata in which a GeoTIFF on a survey's map keeps that X, Z and spacing. The first sample's place on
/// the map and the step in x follow, which show whether a GIS has since cut or warped the grid.
inline constexpr const char* geotiff_window = "TAFONI_WINDOW";

/// The customary -9999 is a depth that oceans have.
inline constexpr float ascii_grid_no_data = -999999;

}  // namespace tafoni
