// The readers of images, meshes, outlines and paths that figures.cpp chooses from, one for each format. Each
// records its assumptions in the ReadState, which also holds the memory budget. A figure is a shape with an
// inside: a 2D outline or a closed mesh. Map coordinates are a GIS file's x (east) and y (north); world
// coordinates are metres, with X east, Y up and Z south.
#pragma once

#include "gis/vector_file.h"
#include "io/read_state.h"

#include <string_view>

namespace tafoni::io {

inline constexpr std::size_t max_image_pixels = std::size_t{16384} * 16384;

/// Allocates an uninitialised image against the memory budget. Rejects one that is too large.
Image allocate_image(double width, double height, ReadState& state);

/// `exif`, if not null, receives the image's EXIF data.
Image read_png_image(std::string_view bytes, ReadState& state, std::string* exif = nullptr);
Image read_jpeg(std::string_view bytes, ReadState& state);
Image render_svg(std::string_view bytes);

/// Rotates or flips an image as its EXIF orientation says, and returns whether the image changed. `exif` is
/// either a whole JPEG file, or "Exif", two zero bytes and the EXIF data.
bool apply_exif_orientation(Image& picture, std::string_view exif);

/// Separates the figure from the image's background and traces its outline, in pixels. `ink` says which
/// pixels are the figure (dark, light, opaque or enclosed by lines); without it, that is guessed.
Outline trace_picture(const Image& picture, std::optional<Ink> ink, ReadState& state);

/// `extension` is in lower case, with the dot. `is_solid` says that the mesh will be used as a closed solid.
Mesh read_mesh(std::string_view bytes, std::string_view extension, bool is_solid, ReadState& state);
MeshWithMaterial read_mesh_with_material(std::string_view bytes, std::string_view extension,
                                         ReadState& state);

/// `json` is the file's text if it is GeoJSON, and otherwise empty.
Reading<Outline> read_vector_outline(const std::filesystem::path& path, std::string_view json,
                                     ReadState& state);
Reading<Polyline> read_vector_path(const std::filesystem::path& path, std::string_view json,
                                   ReadState& state);
Polyline read_csv_path(std::string_view text, ReadState& state);

/// Converts each point from (map x, map y, height) to world (X, Y, Z). The lines are aligned with the terrain
/// `state.ground` if it is georeferenced, and otherwise scaled to metres about their centre. Without a
/// `system`, they may be guessed to be in degrees, but only if they span less than `max_degrees`. Returns
/// true if no scaling or shift was needed, so that X = x and Z = -y.
bool convert_lines_to_world(std::span<gis::MapLine> lines, std::optional<gis::CoordinateSystem> system,
                            double max_degrees, ReadState& state);

/// Whether the terrain `state.ground` has a known coordinate system and contains the map position.
bool lies_on_terrain(const glm::dvec2& on_map, const ReadState& state);

/// Guesses whether positions with no coordinate system are in degrees. They must span less than
/// `max_degrees`.
bool seems_in_degrees(const Loop& positions, double max_degrees);

/// The widest span of a path that may be in degrees: a longer wall or road would be over 100 km long.
inline constexpr double max_path_degrees = 1;

}  // namespace tafoni::io
