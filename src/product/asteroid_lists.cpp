#include "product/asteroid_lists.h"

#include <fmt/format.h>

#include <map>

namespace tafoni {

std::string shape_name(const Belt& belt, std::int64_t id) {
    return fmt::format("asteroid_{}", belt.shape_of(id));
}

Placements placements_of(const Belt& belt, std::span<const Asteroid> asteroids) {
    Placements placements;
    // Even an empty list must have an id column.
    placements.ids.emplace();
    std::map<std::int64_t, std::size_t> prototype_of_shape;
    for (const Asteroid& asteroid : asteroids) {
        const auto [entry, is_new] =
            prototype_of_shape.try_emplace(belt.shape_of(asteroid.id), prototype_of_shape.size());
        if (is_new) placements.prototype_names.push_back(shape_name(belt, asteroid.id));
        placements.add(entry->second, asteroid.transform, asteroid.id);
    }
    return placements;
}

Table spins_of(std::span<const Asteroid> asteroids) {
    std::vector<std::int64_t> ids;
    std::array<std::vector<double>, 3> rates;
    for (const Asteroid& asteroid : asteroids) {
        ids.push_back(asteroid.id);
        for (int axis = 0; axis < 3; ++axis) rates[axis].push_back(asteroid.spin[axis]);
    }
    return {{{"id", ids}, {"x", rates[0]}, {"y", rates[1]}, {"z", rates[2]}}};
}

}  // namespace tafoni
