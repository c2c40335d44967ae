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
    if (header["crs"].is_null()) return std::nullopt;
    Json members = header.flatten();
    if (const Json& name = members["/crs/properties/name"]; name.is_string()) return gis::system_named(name);
    if (const Json& code = members["/crs/properties/code"]; code.is_number())
        return gis::system_named("EPSG:" + code.dump());
    reject("Its crs has no name, and Tafoni follows no link. Name a system, such as EPSG:32632.");
}

gis::Vectors read_vectors(const std::filesystem::path& path, const Json& header) {
    const auto system = header.is_null() ? std::nullopt : system_in(header);
    gis::Vectors vectors = gis::read_vectors(path);
    if (!header.is_null()) vectors.system = system;
    for (const gis::MapLine& line : vectors.lines) require_finite(line, ErrorKind::bad_input);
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
    gis::Vectors vectors = read_vectors(path, header);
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
    gis::Vectors vectors = read_vectors(path, json.empty() ? Json() : header_of(json));
    if (vectors.lines.size() > 1)
        intake.notes.push_back(fmt::format("It holds {} lines; the first was taken.", vectors.lines.size()));
    place_lines({vectors.lines.data(), 1}, vectors.system, widest_path_degrees, intake);
    return {{std::move(vectors.lines.front())}, vectors.format};
}

}  // namespace tafoni::io
