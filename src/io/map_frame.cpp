#include "io/map_frame.h"

#include "io/geotiff.h"

namespace tafoni::io {

using namespace geotiff;

std::optional<int> code_of(const MapFrame::Keys& system, std::uint16_t key) {
    const auto found = system.find(key);
    const auto* code = found == system.end() ? nullptr : std::get_if<std::uint16_t>(&found->second);
    return code && *code != user_defined ? std::optional<int>(*code) : std::nullopt;
}

MapFrame::Keys degree_system() {
    return {{model_type_key, std::uint16_t{geographic_model}}, {geographic_system_key, std::uint16_t{wgs84}}};
}

MapFrame frame_of(const Georeference& place) {
    if (place.map) return *place.map;
    return {.system = place.in_degrees ? degree_system() : MapFrame::Keys()};
}

bool names_system(const MapFrame::Keys& system) {
    return system.contains(geographic_system_key) || system.contains(projected_system_key);
}

std::optional<int> epsg_code(const MapFrame::Keys& system) {
    const bool in_degrees = code_of(system, model_type_key) == geographic_model;
    return code_of(system, in_degrees ? geographic_system_key : projected_system_key);
}

}  // namespace tafoni::io
