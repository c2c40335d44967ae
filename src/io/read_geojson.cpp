// Lines and polygons from GeoJSON, in metres on the map: X = x, Z = -y, and Y the third number.
#include "geometry/outlines.h"
#include "io/figure_readers.h"
#include "io/input_file.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tafoni::io {
namespace {

using Json = nlohmann::json;
using Line = std::vector<glm::dvec3>;

/// Collections of features of multi-polygons need ten.
constexpr int deepest_nesting = 32;

Json parse(std::string_view text) {
    const auto check_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth > deepest_nesting) reject("It nests more than {} deep. Export it again.", deepest_nesting);
        return true;
    };
    try {
        return Json::parse(text, check_depth);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        reject("It is not valid JSON ({}). Export it again.", cause.substr(cause.find(']') + 2, 100));
    }
}

bool is_numbers(const Json& json, std::size_t least) {
    return json.is_array() && json.size() >= least && std::ranges::all_of(json, &Json::is_number);
}

/// Every list of positions, wherever GeoJSON keeps them.
void collect_lines(const Json& json, std::vector<Line>& lines) {
    if (json.is_object()) {
        for (const char* key : {"features", "geometry", "geometries", "coordinates"}) {
            if (json.contains(key)) collect_lines(json[key], lines);
        }
    } else if (json.is_array() && !json.empty() && is_numbers(json.front(), 1)) {
        Line& line = lines.emplace_back();
        for (const Json& point : json) {
            if (!is_numbers(point, 2)) reject("A position is not two or three numbers. Export it again.");
            line.emplace_back(point[0].get<double>(), point.size() > 2 ? point[2].get<double>() : 0,
                              0 - point[1].get<double>());
        }
    } else if (json.is_array()) {
        for (const Json& element : json) collect_lines(element, lines);
    }
}

std::vector<Line> lines_in(const Json& json) {
    std::vector<Line> lines;
    collect_lines(json, lines);
    if (lines.empty()) reject("It holds no line or polygon. Export one as GeoJSON.");
    return lines;
}

}  // namespace

Outline read_geojson_outline(std::string_view text) {
    const Json json = parse(text);
    Outline outline;
    for (const Line& line : lines_in(json))
        std::ranges::transform(line, std::back_inserter(outline.loops.emplace_back()), from_above);
    if (json.contains("bbox") && is_numbers(json["bbox"], 4) && json["bbox"].size() == 4) {
        const auto box = json["bbox"].get<std::vector<double>>();
        outline.canvas = {{box[0], 0 - box[3]}, {box[2], 0 - box[1]}};
    }
    return outline;
}

Polyline read_geojson_path(std::string_view text, Notes& notes) {
    const Json json = parse(text);
    const std::vector<Line> lines = lines_in(json);
    if (lines.size() > 1)
        notes.push_back(fmt::format("It holds {} lines; the first was taken.", lines.size()));
    if (!json.contains("crs")) notes.emplace_back("Its coordinates were taken as metres, not degrees.");
    return {lines.front()};
}

}  // namespace tafoni::io
