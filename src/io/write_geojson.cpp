// Writes lines and outlines as GeoJSON. World points (X east, Y up, Z south, in metres) become (x, y, height)
// in the map coordinates of the input's georeference, or else x = X and y = -Z, so that they overlay Tafoni's
// GeoTIFFs. `0 - y` is used for -y because it never gives a negative zero.
#include "io/map_frame.h"
#include "io/records.h"
#include "io/writers.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace tafoni::io {
namespace {

/// A local coordinate system. Without one, a GIS would read the metres as degrees.
constexpr std::string_view geojson_local_crs =
    R"("crs":{"type":"name","properties":{"name":"LOCAL_CS[\"Tafoni\",UNIT[\"metre\",1]]"}})";

std::string geojson_crs(const LineSet& set) {
    const std::optional<int> code = set.map ? set.map->epsg() : std::nullopt;
    if (!code) return std::string(geojson_local_crs);
    return fmt::format(R"("crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{}"}}}})",
                       *code);
}

void append_point(std::string& text, const glm::dvec3& point, const MapFrame& frame) {
    const glm::dvec2 on_map = frame.at({point.x, point.z});
    text += '[';
    append_text(text, on_map.x);
    text += ',';
    append_text(text, on_map.y);
    text += ',';
    append_text(text, point.y);
    text += ']';
}

void append_feature(std::string& text, const LineSet& set, const Polyline& line, const MapFrame& frame) {
    nlohmann::json properties = nlohmann::json::object();
    for (std::size_t i = 0; i < set.attribute_names.size(); ++i)
        properties[set.attribute_names[i]] = line.attributes[i];
    text += R"({"type":"Feature","properties":)" + properties.dump() +
            R"(,"geometry":{"type":"LineString","coordinates":[)";
    for (const glm::dvec3& point : line.points) {
        if (&point != line.points.data()) text += ',';
        append_point(text, point, frame);
    }
    text += "]}}";
}

}  // namespace

void write_geojson(OutputFile& file, const LineSet& set, const Context& context) {
    file.write(fmt::format(R"({{"type":"FeatureCollection",{},"features":[)", geojson_crs(set)));
    const MapFrame frame = frame_of({.map = set.map});
    write_records(file, context, set.lines.size(), [&](std::size_t index, std::string& text) {
        text += index > 0 ? ",\n" : "\n";
        append_feature(text, set, set.lines[index], frame);
    });
    file.write("\n]}\n");
}

void write_geojson_outline(OutputFile& file, const Outline& outline) {
    // Closed lines keep the loops in order, which polygons with holes would not.
    nlohmann::json lines = nlohmann::json::array();
    for (const Loop& loop : outline.loops) {
        nlohmann::json& line = lines.emplace_back(nlohmann::json::array());
        for (const glm::dvec2& point : loop) line.push_back({point.x, 0 - point.y});
        if (!loop.empty()) line.push_back(nlohmann::json(line.front()));
    }
    const auto [low, high] = outline.canvas;  // The page that the outline was drawn on.
    file.write(fmt::format(R"({{"type":"MultiLineString",{},"bbox":[{},{},{},{}],"coordinates":{}}})",
                           geojson_local_crs, low.x, 0 - high.y, high.x, 0 - low.y, lines.dump()));
}

}  // namespace tafoni::io
