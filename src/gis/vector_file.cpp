// GDAL is loaded at run time. GDAL(name) looks up one of its functions, and must be used within a
// `GdalSession`. `Owned` is a smart pointer for a GDAL handle.
#include "gis/vector_file.h"

#include "core/fail.h"
#include "gis/dataset.h"

#include <ogr_api.h>

#include <cassert>

namespace tafoni::gis {
namespace {

using OgrGeometry = Owned<OGRGeometryH>;

constexpr std::size_t max_layer_points = 10000000;

OgrGeometry own_geometry(OGRGeometryH geometry) {
    if (!geometry)
        fail(ErrorKind::bad_input, "Its geometry is not valid ({}). Repair it in a GIS.", last_error());
    return {geometry, GDAL(OGR_G_DestroyGeometry)};
}

void append_points(OGRGeometryH geometry, MapLine& line) {
    for (int i = 0; i < GDAL(OGR_G_GetPointCount)(geometry); ++i) {
        glm::dvec3& point = line.emplace_back();
        GDAL(OGR_G_GetPoint)(geometry, i, &point.x, &point.y, &point.z);
    }
}

/// Appends a geometry's lines and rings. A MultiPoint becomes one line.
void collect_lines(OGRGeometryH geometry, VectorData& vectors) {
    const OGRwkbGeometryType type = GDAL(OGR_GT_Flatten)(GDAL(OGR_G_GetGeometryType)(geometry));
    if (GDAL(OGR_G_IsEmpty)(geometry)) return;
    if (type == wkbLineString || type == wkbMultiPoint) vectors.lines.emplace_back();
    if (type == wkbLineString) return append_points(geometry, vectors.lines.back());
    const std::size_t first = vectors.lines.size();
    for (int i = 0; i < GDAL(OGR_G_GetGeometryCount)(geometry); ++i) {
        OGRGeometryH part = GDAL(OGR_G_GetGeometryRef)(geometry, i);
        type == wkbMultiPoint ? append_points(part, vectors.lines.back()) : collect_lines(part, vectors);
    }
    if (type == wkbPolygon) vectors.polygons.emplace_back(first, vectors.lines.size());
}

void reproject_lines(const CoordinateSystem& from, const CoordinateSystem& to, std::span<MapLine> lines) {
    for (MapLine& line : lines) {
        std::vector<glm::dvec2> positions(line.begin(), line.end());
        reproject(positions, from, to);
        for (std::size_t i = 0; i < line.size(); ++i) line[i] = {positions[i], line[i].z};
    }
}

/// Appends a layer's lines, reprojected into the coordinate system of the first layer that had any.
void read_layer(OGRLayerH layer, VectorData& vectors) {
    const std::size_t first = vectors.lines.size();
    std::size_t points = 0;
    GDAL(CPLErrorReset)();
    while (OGRFeatureH handle = GDAL(OGR_L_GetNextFeature)(layer)) {
        const Owned<OGRFeatureH> feature(handle, GDAL(OGR_F_Destroy));
        const std::size_t before = vectors.lines.size();
        if (OGRGeometryH geometry = GDAL(OGR_F_GetGeometryRef)(handle))
            collect_lines(own_geometry(GDAL(OGR_G_GetLinearGeometry)(geometry, 0, nullptr)).get(), vectors);
        for (const MapLine& line : std::span(vectors.lines).subspan(before)) points += line.size() + 1;
        // An SQL view in a GeoPackage can yield endless empty features, so each feature also counts as a
        // point.
        if (++points > max_layer_points)
            fail(ErrorKind::bad_input, "It has over {} points. Simplify it.", max_layer_points);
    }
    if (GDAL(CPLGetLastErrorType)() == CE_Failure)
        fail(ErrorKind::bad_input, "It is damaged ({}). Export or download it again.", last_error());
    if (vectors.lines.size() == first) return;
    ++vectors.layers;
    const auto system = describe_system(GDAL(OGR_L_GetSpatialRef)(layer));
    if (first == 0) vectors.system = system;
    if (system && vectors.system)
        reproject_lines(*system, *vectors.system, std::span(vectors.lines).subspan(first));
}

OgrGeometry polygon_of(std::span<const MapLine> rings) {
    OgrGeometry polygon = own_geometry(GDAL(OGR_G_CreateGeometry)(wkbPolygon));
    for (const MapLine& line : rings) {
        if (line.size() < 3) continue;
        const OgrGeometry ring = own_geometry(GDAL(OGR_G_CreateGeometry)(wkbLinearRing));
        for (const glm::dvec3& point : line) GDAL(OGR_G_AddPoint_2D)(ring.get(), point.x, point.y);
        GDAL(OGR_G_AddGeometry)(polygon.get(), ring.get());
    }
    GDAL(OGR_G_CloseRings)(polygon.get());
    return polygon;
}

/// Adds the polygons within `geometry` to a multipolygon.
void add_polygons(OGRGeometryH geometry, OGRGeometryH polygons) {
    const OGRwkbGeometryType type = GDAL(OGR_G_GetGeometryType)(geometry);
    if (type == wkbPolygon) GDAL(OGR_G_AddGeometry)(polygons, geometry);
    for (int i = 0; type != wkbPolygon && i < GDAL(OGR_G_GetGeometryCount)(geometry); ++i)
        add_polygons(GDAL(OGR_G_GetGeometryRef)(geometry, i), polygons);
}

}  // namespace

VectorData read_vectors(const std::filesystem::path& path) {
    const GdalSession session;
    const GisFormat* format = identify_format(safe_gdal_path(path), DatasetKind::vector);
    if (!format)
        fail(ErrorKind::bad_input, "It is not GeoJSON, a Shapefile, a GeoPackage or KML. Export it again.");
    const Owned<GDALDatasetH> dataset = open_dataset(safe_gdal_path(path), *format);
    VectorData vectors = {.format = std::string(format->name)};
    for (int i = 0; i < GDAL(GDALDatasetGetLayerCount)(dataset.get()); ++i)
        read_layer(GDAL(GDALDatasetGetLayer)(dataset.get(), i), vectors);
    if (vectors.lines.empty()) fail(ErrorKind::bad_input, "It holds no line or polygon. Export one.");
    return vectors;
}

std::vector<MapLine> dissolved_rings(const VectorData& vectors) {
    const GdalSession session;
    const OgrGeometry parts = own_geometry(GDAL(OGR_G_CreateGeometry)(wkbMultiPolygon));
    // MakeValid applies the even-odd rule to the rings.
    const auto add = [&](std::span<const MapLine> rings) {
        add_polygons(own_geometry(GDAL(OGR_G_MakeValid)(polygon_of(rings).get())).get(), parts.get());
    };
    const std::span<const MapLine> lines = vectors.lines;
    std::vector<MapLine> other_lines;  // The lines that belong to no polygon.
    std::size_t next = 0;
    for (const auto& [first, end] : vectors.polygons) {
        assert(next <= first && first <= end && end <= lines.size());
        other_lines.insert(other_lines.end(), lines.begin() + next, lines.begin() + first);
        add(lines.subspan(first, end - first));
        next = end;
    }
    other_lines.insert(other_lines.end(), lines.begin() + next, lines.end());
    add(other_lines);
    VectorData merged;
    if (!GDAL(OGR_G_IsEmpty)(parts.get()))
        collect_lines(own_geometry(GDAL(OGR_G_UnionCascaded)(parts.get())).get(), merged);
    return std::move(merged.lines);
}

}  // namespace tafoni::gis
