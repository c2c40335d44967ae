// Parses the argument of -o, and names the folder to use when there is none.
#include <tafoni/output/save.h>

#include "core/text.h"
#include "output/names.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

/// The most bytes of a seed that go into a folder's name.
constexpr std::size_t max_seed_name_bytes = 48;

std::string folder_stem(const Recipe& recipe) {
    for (const Entry& entry : recipe.parameters.entries()) {
        if (entry.parameter->type->kind != Kind::seed) continue;
        return fmt::format("{}-{}", recipe.generator->name,
                           safe_name(to_text(*entry.parameter, entry.value), max_seed_name_bytes));
    }
    return std::string(recipe.generator->name);
}

}  // namespace

Output parse_output(std::string_view text) {
    // A '=' ends a layer's name only if no '.' or path separator comes before it.
    const std::size_t mark = text.find_first_of("=./\\");
    if (mark == std::string_view::npos || text[mark] != '=') return {text};
    return {text.substr(mark + 1), std::string(text.substr(0, mark))};
}

Output new_folder_for(const Recipe& recipe) {
    const std::string stem = folder_stem(recipe);
    std::string name = stem;
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(name, ignored); ++number) {
        name = fmt::format("{}-{}", stem, number);
    }
    return {name + "/"};
}

}  // namespace tafoni
