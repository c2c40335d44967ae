// One function a format, for figures.cpp. Each takes the file's bytes, and adds to `notes` what it assumed.
#pragma once

#include <tafoni/io/figures.h>

#include <string_view>

namespace tafoni::io {

using Notes = std::vector<std::string>;

inline constexpr std::size_t most_pixels = std::size_t{16384} * 16384;

/// Refuses a picture too large to hold, and otherwise returns it with its pixels unset.
Image claimed_image(double width, double height);

Image read_png_image(std::string_view bytes);
Image read_jpeg(std::string_view bytes);
Image render_svg(std::string_view bytes);

/// Finds the figure in a picture and traces it, in pixels.
Outline trace_picture(const Image& picture, std::optional<Ink> ink, Notes& notes);

/// `extension` is in lower case, with the dot.
Mesh read_mesh(std::string_view bytes, std::string_view extension);

Outline read_geojson_outline(std::string_view text);
Polyline read_geojson_path(std::string_view text, Notes& notes);
Polyline read_csv_path(std::string_view text, Notes& notes);

}  // namespace tafoni::io
