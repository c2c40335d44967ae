// Lines as GeoJSON, in the map coordinates of Tafoni's GeoTIFFs: x = X, y = -Z, and the height.
#include "io/records.h"
#include "io/writers.h"

#include <nlohmann/json.hpp>

namespace tafoni::io {
namespace {

void append_point(std::string& text, const glm::dvec3& point) {
    text += '[';
    append_text(text, point.x);
    text += ',';
    append_text(text, 0 - point.z);
    text += ',';
    append_text(text, static_cast<float>(point.y));
    text += ']';
}

void append_feature(std::string& text, const LineSet& set, const Polyline& line) {
    nlohmann::json properties = nlohmann::json::object();
    for (std::size_t i = 0; i < set.attribute_names.size(); ++i)
        properties[set.attribute_names[i]] = line.attributes.at(i);
    text += R"({"type":"Feature","properties":)" + properties.dump() +
            R"(,"geometry":{"type":"LineString","coordinates":[)";
    for (const glm::dvec3& point : line.points) {
        if (&point != line.points.data()) text += ',';
        append_point(text, point);
    }
    text += "]}}";
}

}  // namespace

void write_geojson(OutputFile& file, const LineSet& set, const Context& context) {
    // Without a system of its own, a GIS would read the metres as degrees.
    file.write(R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":)"
               R"("LOCAL_CS[\"Tafoni\",UNIT[\"metre\",1]]"}},"features":[)");
    write_records(file, context, set.lines.size(), [&](std::size_t index, std::string& text) {
        text += index > 0 ? ",\n" : "\n";
        append_feature(text, set, set.lines[index]);
    });
    file.write("\n]}\n");
}

}  // namespace tafoni::io
