#include "output/bake/world_hash.h"

#include "io/map_frame.h"
#include "output/each_input.h"

#include <fmt/core.h>

#include <set>

namespace tafoni::bake {
namespace {

Random mixed_with(const Random& hash, const Grid<float>& grid) {
    return hash.fork({reinterpret_cast<const char*>(grid.data()), grid.size() * sizeof(float)}, grid.width());
}

/// Only by what stays the same when heights are stored beside a recipe, which may turn 0 to -0 and add keys.
Random mixed_with(Random hash, const Georeference& place) {
    const MapFrame frame = io::frame_of(place);
    for (const glm::dvec2& pair : {glm::dvec2(place.spacing), frame.origin, frame.per_x, frame.per_z})
        hash = hash.fork(fmt::format("{} {}", pair.x + 0.0, pair.y + 0.0));
    return hash.fork("system", io::epsg_code(frame.system).value_or(0));
}

}  // namespace

Random world_hash(Parameters world, const Parameters& defaults) {
    Random hash(0);
    for_each_input(world, [&]<class T, class Options>(const std::string& path, Input<T, Options>& input) {
        if constexpr (std::is_same_v<T, Heightfield> || std::is_same_v<T, WorldMap>) {
            if (input.value) hash = mixed_with(hash.fork(path), input.value->heights);
        }
        if constexpr (std::is_same_v<T, Heightfield>) {
            if (input.value) hash = mixed_with(hash, input.value->place);
        }
        input = {};
    });
    const auto text_of = [](const Entry& entry) {
        return entry.path + "=" + to_text(*entry.parameter, entry.value);
    };
    std::set<std::string> usual;
    for (const Entry& entry : defaults.entries()) usual.insert(text_of(entry));
    for (const Entry& entry : world.entries()) {
        if (!usual.contains(text_of(entry))) hash = hash.fork(text_of(entry));
    }
    return hash;
}

}  // namespace tafoni::bake
