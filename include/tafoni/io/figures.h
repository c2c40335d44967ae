// Readers of shapes, paths and pictures. Each throws an Error of kind `bad_input` that names the file, the
// cause and the fix. None opens any file but the one that it is given, and a Shapefile's other parts.
#pragma once

#include <tafoni/asset/figure.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tafoni {

/// A file as it was understood.
template <class T>
struct Reading {
    T value;
    std::string format;  ///< Such as "SVG".
    /// One sentence for each thing that was assumed, converted or skipped.
    std::vector<std::string> notes;
};

/// An outline from SVG, PNG, JPEG or a GIS, or a closed mesh from OBJ, STL, PLY or GLB.
Reading<Figure> read_figure(const std::filesystem::path& path, const FigureOptions& options = {});

/// The triangles of an OBJ, STL, PLY or GLB file, welded. They need not enclose anything.
Reading<Mesh> read_mesh(const std::filesystem::path& path);

/// From CSV, GeoJSON, a Shapefile, a GeoPackage or KML, in true metres.
Reading<Polyline> read_polyline(const std::filesystem::path& path);

/// From PNG or JPEG.
Reading<Image> read_image(const std::filesystem::path& path);

}  // namespace tafoni
