#include "output/folder/saved_recipe.h"

#include <tafoni/core/error.h>
#include <tafoni/recipe/recipe.h>

#include "core/paths.h"
#include "core/text.h"
#include "output/choices/choices.h"
#include "output/folder/retired_help.h"
#include "platform/utf8.h"
#include "recipe/saved_header.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace tafoni::folder {
namespace {

std::set<std::string> comments_in(std::istream&& text) {
    std::set<std::string> comments;
    for (std::string line; std::getline(text, line);) {
        // Take the last '#', since a colour value contains one too.
        const std::size_t mark = line.rfind('#');
        if (mark != std::string::npos) comments.emplace(trim(std::string_view(line).substr(mark)));
    }
    return comments;
}

/// Tafoni puts help beside nearly every key, so other keys with none were typed.
std::set<std::string> bare_keys_in(std::istream&& text) {
    std::set<std::string> keys;
    for (std::string line; std::getline(text, line);) {
        const std::size_t equals = line.find('=');
        if (equals != std::string::npos && line.find('#') == std::string::npos)
            keys.emplace(trim(std::string_view(line).substr(0, equals)));
    }
    return keys;
}

/// Whether each comment is one that Tafoni writes in `generated`, or wrote in earlier releases.
bool has_only_generated_comments(const std::filesystem::path& path, const std::string& generated) {
    std::set<std::string> known = comments_in(std::istringstream(generated));
    for (const std::string_view comment : retired_help) known.emplace(comment);
    return std::ranges::includes(known, comments_in(std::ifstream(path)));
}

bool has_only_generated_keys(const std::filesystem::path& path, const std::string& generated) {
    return std::ranges::includes(bare_keys_in(std::istringstream(generated)),
                                 bare_keys_in(std::ifstream(path)));
}

/// Whether `run` has all the recipe's values, apart from those that Tafoni chose.
bool has_values_of(const Recipe& edited, const Parameters& run) {
    const auto is_preserved = [&](const Entry& before, const Entry& now) {
        if (before.path != now.path) return false;
        if (before.parameter->type->kind == Kind::input)
            return resolved(path_from_utf8(std::get<std::string>(before.value))) ==
                   resolved(path_from_utf8(std::get<std::string>(now.value)));
        return before.value == now.value || std::holds_alternative<Auto>(before.value) ||
               holds_saved_choice(edited, before.path);
    };
    return std::ranges::equal(edited.parameters.entries(), run.entries(), is_preserved);
}

}  // namespace

bool is_saved_recipe(const std::filesystem::path& path) {
    std::string start(saved_header.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == saved_header;
}

LostEdits edits_lost_to(const Parameters& run, const std::filesystem::path& path) try {
    const Recipe edited = load_recipe(path);
    const std::string generated = recipe_text(edited);
    if (!has_only_generated_comments(path, generated)) return LostEdits::lines;
    if (has_values_of(edited, run)) return LostEdits::none;
    return has_only_generated_keys(path, generated) ? LostEdits::values : LostEdits::lines;
} catch (const Error&) {
    return LostEdits::lines;
}

}  // namespace tafoni::folder
