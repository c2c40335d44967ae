#include <tafoni/recipe/catalogue.h>

#include "core/text.h"
#include "recipe/entries.h"

namespace tafoni {

std::span<const Generator> generators() {
    static const std::vector<Generator> catalogue = {
        terrain_entry(), planet_entry(), rock_entry(), pile_entry(), fill_entry(), belt_entry(rock_entry())};
    return catalogue;
}

const Generator& find_generator(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Generator& generator : generators()) names.push_back(generator.name);
    return generators()[choose(name, names, "generator")];
}

}  // namespace tafoni
