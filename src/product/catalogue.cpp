// The list of generators that every front end loops over.
#include <tafoni/recipe/catalogue.h>

#include "core/text.h"
#include "product/entries.h"

#include <fmt/format.h>

namespace tafoni {

void remark_on_seeds(const Parameters& parameters, std::vector<std::string>& remarks) {
    parameters.visit([&](const std::string& /*path*/, const Parameter& parameter, const void* member) {
        if (parameter.type->kind != Kind::seed) return;
        const std::string text = to_text(parameter, parameter.type->get(member));
        const bool has_only_number_characters =
            text.find_first_of("0123456789") != std::string::npos &&
            text.find_first_not_of("0123456789.,:+- ") == std::string::npos;
        // A seed of digits alone really is a number, and needs no warning.
        if (!has_only_number_characters || text.find_first_not_of("0123456789") == std::string::npos) return;
        remarks.push_back(
            fmt::format("The seed '{}' is taken as one word, and gives one result. A number is whole and has "
                        "no sign. For a contact sheet of several, give --seeds.",
                        text));
    });
}

std::span<const Generator> generators() {
    static const std::vector<Generator> catalogue = {terrain_entry(),         planet_entry(), rock_entry(),
                                                     plant_entry(),           pile_entry(),   fill_entry(),
                                                     belt_entry(rock_entry())};
    return catalogue;
}

const Generator& find_generator(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Generator& generator : generators()) names.push_back(generator.name);
    return generators()[choose(name, names, "generator")];
}

}  // namespace tafoni
