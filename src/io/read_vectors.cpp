// Reads outlines (closed 2D shapes) and paths from GIS vector files: GeoJSON, Shapefile, GeoPackage and KML.
// GDAL parses the file. Shapes split by the date line are then rejoined, overlapping polygons are merged, and
// map coordinates (x east, y north) are converted to world coordinates (X east, Z south, in metres).
//
// When loading settings saved by Tafoni 0.1 (`state.is_revision_1`), `try_or_warn` turns an error into a note
// and an empty result. `is_portable` is cleared when another version of a library could give a different
// result.
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "io/figure_readers.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

namespace tafoni::io {
namespace {

using Json = nlohmann::json;

/// Parses only a GeoJSON's `crs` and `bbox`. GDAL drops `bbox`, and assumes degrees if there is no `crs`.
Json geojson_header(std::string_view text) {
    // A FeatureCollection of MultiPolygons needs ten levels.
    constexpr int max_depth = 32;
    bool is_wanted = false;
    const auto keep = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > max_depth) reject("It nests more than {} deep. Export it again.", max_depth);
        if (depth == 1 && event == Json::parse_event_t::key) is_wanted = value == "crs" || value == "bbox";
        return depth == 0 || is_wanted;
    };
    try {
        const Json header = Json::parse(text, keep);
        return header.is_object() ? header : Json::object();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        reject("It is not valid JSON ({}). Export it again.", cause.substr(cause.find(']') + 2, 100));
    }
}

/// JavaScript writes NaN as null, and GDAL silently drops the line or ring that holds one.
bool has_null_coordinate(std::string_view text) {
    constexpr int outside = std::numeric_limits<int>::max();
    int properties_depth = outside;
    int coordinates_depth = outside;
    bool has_null = false;
    const auto visit = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::key && depth <= properties_depth) {
            properties_depth = value == "properties" ? depth : outside;
            coordinates_depth = value == "coordinates" ? depth : outside;
        }
        has_null |= event == Json::parse_event_t::value && depth > coordinates_depth && value.is_null();
        // The parser reports only the values of arrays that are kept.
        return event == Json::parse_event_t::array_start;
    };
    std::ignore = Json::parse(text, visit);
    return has_null;
}

std::optional<gis::CoordinateSystem> geojson_system(Json header) {
    if (header["crs"].empty()) return std::nullopt;
    Json members = header.flatten();
    if (const Json& name = members["/crs/properties/name"]; name.is_string()) return gis::parse_system(name);
    if (const Json& code = members["/crs/properties/code"]; code.is_number())
        return gis::parse_system("EPSG:" + code.dump());
    reject("Its crs has no name, and Tafoni follows no link. Name a system, such as EPSG:32632.");
}

/// The fallback for malformed GeoJSON, which Tafoni 0.1 accepted. Takes every array of positions as a line.
void collect_positions(const Json& json, std::vector<gis::MapLine>& lines) {
    const auto is_position = [](const Json& each) {
        return each.is_array() && each.size() >= 2 && std::ranges::all_of(each, &Json::is_number);
    };
    if (json.is_object()) {
        for (const char* key : {"features", "geometry", "geometries", "coordinates"}) {
            if (json.contains(key)) collect_positions(json[key], lines);
        }
    } else if (json.is_array() && !json.empty() && std::ranges::all_of(json, is_position)) {
        gis::MapLine& line = lines.emplace_back();
        for (const Json& point : json)
            line.emplace_back(point[0].get<double>(), point[1].get<double>(),
                              point.size() > 2 ? point[2].get<double>() : 0);
    } else if (json.is_array()) {
        for (const Json& element : json) collect_positions(element, lines);
    }
}

/// Rejoins a shape that the date line splits between the two ends of the map, by adding 360 to negative
/// longitudes.
void join_at_date_line(gis::VectorData& vectors) {
    Loop positions;
    for (const gis::MapLine& line : vectors.lines)
        positions.insert(positions.end(), line.begin(), line.end());
    const auto width = [&] { return bounds_of({&positions, 1}).high.x - bounds_of({&positions, 1}).low.x; };
    const auto unwrapped = [](double longitude) { return longitude < 0 ? longitude + 360 : longitude; };
    const double original_width = width();
    for (glm::dvec2& position : positions) position.x = unwrapped(position.x);
    const bool in_degrees = vectors.system ? vectors.system->kind == gis::CoordinateSystem::Kind::geographic
                                           : original_width == 360 && seems_in_degrees(positions, 180);
    // Keep the change only if it makes the shape narrower by over a degree, and narrower than half the globe.
    if (!in_degrees || !(width() < std::min(original_width - 1, 180.0))) return;
    for (gis::MapLine& line : vectors.lines) {
        for (glm::dvec3& point : line) point.x = unwrapped(point.x);
    }
}

/// Reads the file's lines. `json` is its text and `header` its `geojson_header`; for other formats they are
/// empty and null.
gis::VectorData load_vectors(const std::filesystem::path& path, std::string_view json, const Json& header,
                             ReadState& state) {
    const auto system =
        state.try_or_warn([&] { return header.is_null() ? std::nullopt : geojson_system(header); });
    if (!json.empty() && has_null_coordinate(json))
        state.reject_or_warn("One of its coordinates is null. Give it a number, or delete the point.");
    auto from_gdal = state.try_or_warn([&] { return std::optional(gis::read_vectors(path)); });
    gis::VectorData vectors = from_gdal ? std::move(*from_gdal) : gis::VectorData{.format = "GeoJSON"};
    if (!from_gdal && !json.empty()) collect_positions(Json::parse(json), vectors.lines);
    if (vectors.lines.empty()) reject("It holds no line or polygon. Export one.");
    if (!header.is_null()) vectors.system = system;
    for (const gis::MapLine& line : vectors.lines) require_finite(line, ErrorKind::bad_input);
    join_at_date_line(vectors);
    if (vectors.layers > 1)
        state.notes.push_back(fmt::format("Its {} layers were read as one.", vectors.layers));
    return vectors;
}

double enclosed_area(const std::vector<gis::MapLine>& lines) {
    std::vector<Loop> loops;
    loops.reserve(lines.size());
    for (const gis::MapLine& line : lines) loops.emplace_back(line.begin(), line.end());
    return area_of(oriented(std::move(loops)));
}

/// Merges overlapping parts, since an outline's loops must not cross. If none overlap, the loops and the
/// order of their vertices are kept.
void dissolve_overlaps(gis::VectorData& vectors, ReadState& state) {
    std::size_t vertices = 0;
    for (const gis::MapLine& line : vectors.lines) vertices += line.size();
    check_corner_count(vertices, ErrorKind::bad_input);
    // An outline that Tafoni wrote is valid already.
    if (vectors.system && vectors.system->name == "Tafoni") return;
    std::vector<gis::MapLine> rings = gis::dissolved_rings(vectors);
    const double area = enclosed_area(rings);
    const bool has_same_area = std::abs(enclosed_area(vectors.lines) - area) <= 1e-7 * area;
    // Keep the original loops if merging changed neither the area nor, for polygons, the number of rings.
    if (has_same_area && (rings.size() == vectors.lines.size() || vectors.polygons.empty())) return;
    state.is_portable = false;
    if (has_same_area && state.is_revision_1) return;
    vectors.lines = std::move(rings);
    state.notes.emplace_back("Its parts overlap or touch, and were merged.");
    state.note_misreading_in_v0_1("it did not merge parts that overlap");
}

/// Extends `path` by `piece`, in whichever direction, if they share an end.
bool try_join(gis::MapLine& path, const gis::MapLine& piece) {
    const auto is_end = [&](const glm::dvec3& point) {
        return point == path.front() || point == path.back();
    };
    if (path.empty() || piece.empty() || (!is_end(piece.front()) && !is_end(piece.back()))) return false;
    gis::MapLine line = piece;
    if (line.back() == path.back() || (line.front() == path.front() && line.front() != path.back()))
        std::ranges::reverse(line);
    if (line.front() == path.back()) {
        path.insert(path.end(), line.begin() + 1, line.end());
    } else {
        path.insert(path.begin(), line.begin(), line.end() - 1);
    }
    return true;
}

/// The lines that are no polygon's ring or, if there are none, each polygon's outer ring.
std::vector<gis::MapLine> possible_paths(const gis::VectorData& vectors) {
    std::vector<gis::MapLine> lines;
    std::vector<gis::MapLine> outer_rings;
    auto next = vectors.lines.begin();
    for (const auto& [begin, end] : vectors.polygons) {
        if (begin == end) continue;
        lines.insert(lines.end(), next, vectors.lines.begin() + static_cast<std::ptrdiff_t>(begin));
        outer_rings.push_back(vectors.lines[begin]);
        next = vectors.lines.begin() + static_cast<std::ptrdiff_t>(end);
    }
    lines.insert(lines.end(), next, vectors.lines.end());
    return lines.empty() ? outer_rings : lines;
}

/// A GIS splits a road at every junction and change of attributes. The first piece gives the direction.
gis::MapLine joined_path(std::vector<gis::MapLine> pieces) {
    constexpr std::size_t max_pieces = 2000;
    if (pieces.size() > max_pieces) reject("It holds {} lines. Save the path alone.", pieces.size());
    gis::MapLine path = std::move(pieces.front());
    pieces.erase(pieces.begin());
    while (!pieces.empty()) {
        if (std::erase_if(pieces, [&](const gis::MapLine& piece) { return try_join(path, piece); }) == 0)
            reject("Its lines do not join end to end, so it is not one path. Save the path alone.");
    }
    return path;
}

}  // namespace

Reading<Outline> read_vector_outline(const std::filesystem::path& path, std::string_view json,
                                     ReadState& state) {
    constexpr double max_degrees = 360;  // An outline in degrees may span the globe.
    const Json header = json.empty() ? Json() : geojson_header(json);
    gis::VectorData vectors = load_vectors(path, json, header, state);
    dissolve_overlaps(vectors, state);
    Outline outline;
    if (vectors.lines.empty()) return {outline};
    const bool keeps_map_units = convert_lines_to_world(vectors.lines, vectors.system, max_degrees, state);
    for (const gis::MapLine& line : vectors.lines)
        std::ranges::transform(line, std::back_inserter(outline.loops.emplace_back()), from_above);
    // The canvas is the page that the outline was drawn on. It comes from the bbox (west, south, east,
    // north), which is valid only if the points were not moved or scaled. `0 - y` avoids a negative zero.
    const Json box = header.contains("bbox") ? header["bbox"] : Json();
    if (keeps_map_units && box.is_array() && box.size() == 4 && std::ranges::all_of(box, &Json::is_number)) {
        const auto edges = box.get<std::vector<double>>();
        outline.canvas = {{edges[0], 0 - edges[3]}, {edges[2], 0 - edges[1]}};
    }
    return {std::move(outline), vectors.format};
}

Reading<Polyline> read_vector_path(const std::filesystem::path& path, std::string_view json,
                                   ReadState& state) {
    gis::VectorData vectors = load_vectors(path, json, json.empty() ? Json() : geojson_header(json), state);
    if (vectors.lines.size() > 1 && state.is_revision_1) {
        state.notes.push_back(
            fmt::format("It holds {} lines, and this recipe takes the first.", vectors.lines.size()));
        state.is_portable = false;
    } else if (vectors.lines.size() > 1) {
        vectors.lines = {joined_path(possible_paths(vectors))};
    }
    convert_lines_to_world({vectors.lines.data(), 1}, vectors.system, max_path_degrees, state);
    return {{std::move(vectors.lines.front())}, vectors.format};
}

}  // namespace tafoni::io
