// Readers of figures (2D outlines or closed meshes), polylines and images. Each throws an Error of kind
// `bad_input` that names the file, the cause and the fix. They open only the file that they are given, and a
// Shapefile's sidecar files.
#pragma once

#include <tafoni/asset/figure.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tafoni {

/// A decoded file.
template <class T>
struct Reading {
    T value;
    std::string format;  ///< Such as "SVG".
    /// One sentence for each thing that was assumed, converted or skipped.
    std::vector<std::string> notes;
};

/// Reads an outline from SVG, PNG, JPEG or a GIS file, or a closed mesh from OBJ, STL, PLY or GLB.
Reading<Figure> read_figure(const std::filesystem::path& path, const FigureOptions& options = {});

/// The triangles of an OBJ, STL, PLY or GLB file, welded. They need not enclose anything.
Reading<Mesh> read_mesh(const std::filesystem::path& path);

/// Reads a line from CSV, GeoJSON, a Shapefile, a GeoPackage or KML, in ground metres.
Reading<Polyline> read_polyline(const std::filesystem::path& path);

/// Reads a PNG or JPEG.
Reading<Image> read_image(const std::filesystem::path& path);

}  // namespace tafoni
