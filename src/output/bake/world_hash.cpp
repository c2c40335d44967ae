#include "output/bake/world_hash.h"

#include "io/map_frame.h"
#include "output/each_input.h"
#include "output/fingerprint.h"

#include <fmt/format.h>

namespace tafoni::bake {
namespace {

Random mix_heights(const Random& hash, const Grid<float>& grid) {
    return hash.fork({reinterpret_cast<const char*>(grid.data()), grid.size() * sizeof(float)}, grid.width());
}

/// Hashes only the spacing, the map transform and the EPSG code. The rest of a georeference can change when
/// the heights are saved beside a recipe and read back.
Random mix_georeference(Random hash, const Georeference& place) {
    const MapFrame frame = io::frame_of(place);
    // Adding 0.0 turns -0 into 0, since that round trip can change the sign of a zero too.
    for (const glm::dvec2& pair : {glm::dvec2(place.spacing), frame.origin, frame.per_x, frame.per_z})
        hash = hash.fork(fmt::format("{} {}", pair.x + 0.0, pair.y + 0.0));
    return hash.fork("system", frame.epsg().value_or(0));
}

}  // namespace

Random world_hash(Parameters world) {
    Random hash(0);
    for_each_input(world, [&]<class T, class Options>(const std::string& path, Input<T, Options>& input) {
        if constexpr (std::is_same_v<T, Heightfield> || std::is_same_v<T, WorldMap>) {
            if (input.value) hash = mix_heights(hash.fork(path), input.value->heights);
        }
        if constexpr (std::is_same_v<T, Heightfield>) {
            if (input.value) hash = mix_georeference(hash, input.value->place);
        }
        // Clear the path and the reading options, so that `mix_entries` does not hash them.
        input = {};
    });
    return mix_entries(hash, world.entries());
}

Random scatter_hash(Random hash, const Parameters& parameters) {
    for (const Entry& entry : parameters.entries()) {
        if (!entry.path.starts_with("scatter.")) continue;
        const bool is_input = entry.parameter->type->kind == Kind::input;
        hash = is_input ? hash.fork(parameters.input_file(entry.path).hash)
                        : mix_entries(hash, std::vector{entry});
    }
    return hash;
}

}  // namespace tafoni::bake
