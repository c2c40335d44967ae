// Outputs as people type them, and the folder for those who type none.
#include <tafoni/output/save.h>

#include <fmt/core.h>

namespace tafoni {
namespace {

/// Bytes of a seed that go into a folder's name.
constexpr std::size_t longest_seed_name = 48;

/// The seed with '_' for anything that a shell or a file system gives a meaning. Other scripts are kept.
std::string seed_name(std::string_view seed) {
    std::string name;
    for (const char letter : seed) {
        const auto code = static_cast<unsigned char>(letter);
        const bool continues_character = (code & 0xc0) == 0x80;
        if (name.size() >= longest_seed_name && !continues_character) break;
        const bool plain = code >= 0x80 || letter == '-' || (letter >= '0' && letter <= '9') ||
                           (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
        name += plain ? letter : '_';
    }
    return name;
}

std::string folder_stem(const Recipe& recipe) {
    for (const Entry& entry : recipe.parameters.entries()) {
        if (entry.parameter->type->kind != Kind::seed) continue;
        return fmt::format("{}-{}", recipe.generator->name,
                           seed_name(to_text(*entry.parameter, entry.value)));
    }
    return std::string(recipe.generator->name);
}

}  // namespace

Output parse_output(std::string_view text) {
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
