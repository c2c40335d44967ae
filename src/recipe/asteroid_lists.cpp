#include "recipe/asteroid_lists.h"

#include <fmt/core.h>

#include <map>

namespace tafoni {

std::string shape_name(const Belt& belt, std::int64_t id) {
    return fmt::format("asteroid_{}", belt.shape_of(id));
}

Placements placements_of(const Belt& belt, std::span<const Asteroid> asteroids) {
    Placements made;
    made.ids.emplace();
    std::map<std::int64_t, std::size_t> numbers;
    for (const Asteroid& asteroid : asteroids) {
        const auto [entry, is_new] = numbers.try_emplace(belt.shape_of(asteroid.id), numbers.size());
        if (is_new) made.prototype_names.push_back(shape_name(belt, asteroid.id));
        made.add(entry->second, asteroid.transform, asteroid.id);
    }
    return made;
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
