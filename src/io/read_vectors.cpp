// Outlines and paths from the vector files that GDAL reads.
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "io/figure_readers.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tafoni::io {
namespace {

using Json = nlohmann::json;

/// A GeoJSON's `crs` and `bbox`. GDAL drops the second, and takes a file without the first for degrees.
Json header_of(std::string_view text) {
    // Collections of features of multi-polygons need ten.
    constexpr int deepest_nesting = 32;
    bool is_wanted = false;
    const auto keep = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepest_nesting) reject("It nests more than {} deep. Export it again.", deepest_nesting);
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

std::optional<gis::CoordinateSystem> system_in(Json header) {
    if (header["crs"].empty()) return std::nullopt;
    Json members = header.flatten();
    if (const Json& name = members["/crs/properties/name"]; name.is_string()) return gis::system_named(name);
    if (const Json& code = members["/crs/properties/code"]; code.is_number())
        return gis::system_named("EPSG:" + code.dump());
    reject("Its crs has no name, and Tafoni follows no link. Name a system, such as EPSG:32632.");
}

/// A recipe of revision 1 may have JSON that is no GeoJSON, and means any lists of positions in it.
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

/// A figure that crosses the date line has its parts at both ends of the map.
void join_at_date_line(gis::Vectors& vectors) {
    Loop places;
    for (const gis::MapLine& line : vectors.lines) places.insert(places.end(), line.begin(), line.end());
    const auto span = [&] { return bounds_of({&places, 1}).high.x - bounds_of({&places, 1}).low.x; };
    const auto unwrapped = [](double longitude) { return longitude < 0 ? longitude + 360 : longitude; };
    const double whole = span();
    for (glm::dvec2& place : places) place.x = unwrapped(place.x);
    const bool in_degrees = vectors.system ? vectors.system->kind == gis::CoordinateSystem::Kind::geographic
                                           : whole == 360 && seems_in_degrees(places, 180);
    if (!in_degrees || !(span() < std::min(whole - 1, 180.0))) return;
    for (gis::MapLine& line : vectors.lines) {
        for (glm::dvec3& point : line) point.x = unwrapped(point.x);
    }
}

gis::Vectors read_vectors(const std::filesystem::path& path, std::string_view json, const Json& header,
                          Intake& intake) {
    const auto system =
        intake.unless_doubtful([&] { return header.is_null() ? std::nullopt : system_in(header); });
    auto read = intake.unless_doubtful([&] { return std::optional(gis::read_vectors(path)); });
    gis::Vectors vectors = read ? std::move(*read) : gis::Vectors{.format = "GeoJSON"};
    if (!read && !json.empty()) collect_positions(Json::parse(json), vectors.lines);
    if (vectors.lines.empty()) reject("It holds no line or polygon. Export one.");
    if (!header.is_null()) vectors.system = system;
    for (const gis::MapLine& line : vectors.lines) require_finite(line, ErrorKind::bad_input);
    join_at_date_line(vectors);
    if (vectors.layers > 1)
        intake.notes.push_back(fmt::format("Its {} layers were read as one.", vectors.layers));
    return vectors;
}

double enclosed_area(const std::vector<gis::MapLine>& lines) {
    std::vector<Loop> loops;
    loops.reserve(lines.size());
    for (const gis::MapLine& line : lines) loops.emplace_back(line.begin(), line.end());
    return area_of(oriented(std::move(loops)));
}

/// An outline's loops must not cross. Those that already do not are kept, with their corners in order.
void dissolve(gis::Vectors& vectors, Intake& intake) {
    std::size_t corners = 0;
    for (const gis::MapLine& line : vectors.lines) corners += line.size();
    check_corner_count(corners, ErrorKind::bad_input);
    // What Tafoni stored is an outline already.
    if (vectors.system && vectors.system->name == "Tafoni") return;
    std::vector<gis::MapLine> rings = gis::dissolved(vectors);
    const double area = enclosed_area(rings);
    const bool has_right_area = std::abs(enclosed_area(vectors.lines) - area) <= 1e-7 * area;
    if (has_right_area && (rings.size() == vectors.lines.size() || vectors.polygons.empty())) return;
    intake.is_portable = false;
    if (has_right_area && intake.is_revision_1) return;
    vectors.lines = std::move(rings);
    intake.notes.emplace_back("Its parts overlap or touch, and were merged.");
    intake.corrections.emplace_back("it did not merge parts that overlap");
}

}  // namespace

Reading<Outline> read_vector_outline(const std::filesystem::path& path, std::string_view json,
                                     Intake& intake) {
    constexpr double widest_degrees = 360;
    const Json header = json.empty() ? Json() : header_of(json);
    gis::Vectors vectors = read_vectors(path, json, header, intake);
    dissolve(vectors, intake);
    Outline outline;
    if (vectors.lines.empty()) return {outline};
    const bool is_plain = place_lines(vectors.lines, vectors.system, widest_degrees, intake);
    for (const gis::MapLine& line : vectors.lines)
        std::ranges::transform(line, std::back_inserter(outline.loops.emplace_back()), from_above);
    const Json box = header.contains("bbox") ? header["bbox"] : Json();
    if (is_plain && box.is_array() && box.size() == 4 && std::ranges::all_of(box, &Json::is_number)) {
        const auto edges = box.get<std::vector<double>>();
        outline.canvas = {{edges[0], 0 - edges[3]}, {edges[2], 0 - edges[1]}};
    }
    return {std::move(outline), vectors.format};
}

Reading<Polyline> read_vector_path(const std::filesystem::path& path, std::string_view json, Intake& intake) {
    gis::Vectors vectors = read_vectors(path, json, json.empty() ? Json() : header_of(json), intake);
    // Among several layers, one of lines is likelier to be meant than one of polygons.
    std::size_t first = 0;
    for (const auto& [begin, end] : vectors.polygons)
        first = vectors.layers > 1 && first == begin ? end : first;
    if (first > 0 && first < vectors.lines.size()) std::swap(vectors.lines.front(), vectors.lines[first]);
    if (vectors.lines.size() > 1)
        intake.notes.push_back(fmt::format("It holds {} lines; the first was taken.", vectors.lines.size()));
    place_lines({vectors.lines.data(), 1}, vectors.system, widest_path_degrees, intake);
    return {{std::move(vectors.lines.front())}, vectors.format};
}

}  // namespace tafoni::io
