#include "output/bake/world_hash.h"

#include "io/map_frame.h"
#include "output/each_input.h"
#include "output/fingerprint.h"

#include <fmt/core.h>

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
    return hash.fork("system", frame.epsg().value_or(0));
}

}  // namespace

Random world_hash(Parameters world) {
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
    return tafoni::mixed_with(hash, world.entries());
}

}  // namespace tafoni::bake
