// Parses the argument of -o, and names the folder or file to use when there is none.
#include <tafoni/output/save.h>

#include "core/text.h"
#include "output/names.h"
#include "platform/utf8.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

/// The most bytes of a seed that go into a folder's name.
constexpr std::size_t max_seed_name_bytes = 48;

/// `stem` and `suffix`, with a number between them if that name is taken.
std::string unused_name(const std::string& stem, std::string_view suffix) {
    std::string name = fmt::format("{}{}", stem, suffix);
    std::error_code ignored;
    for (int number = 2;
         std::filesystem::exists(std::filesystem::symlink_status(path_from_utf8(name), ignored)); ++number)
        name = fmt::format("{}-{}{}", stem, number, suffix);
    return name;
}

}  // namespace

Output parse_output(std::string_view text) {
    // A '=' ends a layer's name only if no '.' or path separator comes before it.
    const std::size_t mark = text.find_first_of("=./\\");
    if (mark == std::string_view::npos || text[mark] != '=') return {path_from_utf8(text)};
    return {path_from_utf8(text.substr(mark + 1)), std::string(text.substr(0, mark))};
}

std::string seed_path_of(const Recipe& recipe) {
    for (const Entry& entry : recipe.parameters.entries()) {
        if (entry.parameter->type->kind == Kind::seed) return entry.path;
    }
    return {};
}

Output new_folder_for(const Recipe& recipe) {
    std::string stem(recipe.generator->name);
    if (const std::string path = seed_path_of(recipe); !path.empty()) {
        const Entry seed = recipe.parameters.get(path);
        stem += "-" + safe_name(to_text(*seed.parameter, seed.value), max_seed_name_bytes);
    }
    return {path_from_utf8(unused_name(stem, "") + "/")};
}

Output new_sheet_for(const Recipe& recipe) {
    return {path_from_utf8(unused_name(fmt::format("{}-seeds", recipe.generator->name), ".png"))};
}

}  // namespace tafoni
