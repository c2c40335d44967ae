// One function a format, for figures.cpp. Each tells the intake what it assumed.
#pragma once

#include "gis/vector_file.h"
#include "io/intake.h"

#include <string_view>

namespace tafoni::io {

inline constexpr std::size_t most_pixels = std::size_t{16384} * 16384;

/// Refuses a picture too large to hold, and otherwise returns it with its pixels unset.
Image claimed_image(double width, double height, Intake& intake);

/// `exif`, if it is given, receives the picture's EXIF data.
Image read_png_image(std::string_view bytes, Intake& intake, std::string* exif = nullptr);
Image read_jpeg(std::string_view bytes, Intake& intake);
Image render_svg(std::string_view bytes);

/// Turns a picture the way up that a viewer shows it, and returns whether that changed it. `exif` is a whole
/// JPEG, or "Exif", two zeros and the data.
bool turn_upright(Image& picture, std::string_view exif);

/// Finds the figure in a picture and traces it, in pixels.
Outline trace_picture(const Image& picture, std::optional<Ink> ink, Intake& intake);

/// `extension` is in lower case, with the dot.
Mesh read_mesh(std::string_view bytes, std::string_view extension, bool is_solid, Intake& intake);

/// `json` is the file's text if it is GeoJSON, and otherwise empty.
Reading<Outline> read_vector_outline(const std::filesystem::path& path, std::string_view json,
                                     Intake& intake);
Reading<Polyline> read_vector_path(const std::filesystem::path& path, std::string_view json, Intake& intake);
Polyline read_csv_path(std::string_view text, Intake& intake);

/// Turns map x, map y and height into the world's X, Y and Z in true metres: on the intake's ground if that
/// has a map, and otherwise by themselves. Lines with no system that span over `widest_degrees` are never
/// taken for degrees. Returns whether X and Z are simply x and -y.
bool place_lines(std::span<gis::MapLine> lines, std::optional<gis::CoordinateSystem> system,
                 double widest_degrees, Intake& intake);

/// Whether a place on the map lies on the intake's ground, and that has a coordinate system.
bool lies_on_ground(const glm::dvec2& on_map, const Intake& intake);

/// Whether map positions that name no system, and span under `widest_degrees`, are likely to be degrees.
bool seems_in_degrees(const Loop& places, double widest_degrees);

/// A wall or a road that spanned more would be over 100 km long.
inline constexpr double widest_path_degrees = 1;

}  // namespace tafoni::io
