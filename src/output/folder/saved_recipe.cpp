#include "output/folder/saved_recipe.h"

#include <tafoni/core/error.h>
#include <tafoni/recipe/recipe.h>

#include "core/paths.h"
#include "core/text.h"
#include "output/choices/choices.h"
#include "recipe/saved_mark.h"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace tafoni::folder {
namespace {

std::set<std::string> comments_in(std::istream&& text) {
    std::set<std::string> comments;
    for (std::string line; std::getline(text, line);) {
        // The last, since a colour has one too.
        const std::size_t mark = line.rfind('#');
        if (mark != std::string::npos) comments.emplace(trim(std::string_view(line).substr(mark)));
    }
    return comments;
}

}  // namespace

bool is_saved_recipe(const std::filesystem::path& path) {
    std::string start(saved_mark.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == saved_mark;
}

bool is_carried_over(const std::filesystem::path& path, const Parameters& run) try {
    if (!is_saved_recipe(path)) return false;
    const Recipe edited = load_recipe(path);
    const auto is_kept = [&](const Entry& before, const Entry& now) {
        if (before.path != now.path) return false;
        if (before.parameter->type->kind == Kind::input)
            return resolved(std::get<std::string>(before.value)) ==
                   resolved(std::get<std::string>(now.value));
        return before.value == now.value || std::holds_alternative<Auto>(before.value) ||
               holds_saved_choice(edited, before.path);
    };
    return std::ranges::equal(edited.parameters.entries(), run.entries(), is_kept) &&
           std::ranges::includes(comments_in(std::istringstream(recipe_text(edited))),
                                 comments_in(std::ifstream(path)));
} catch (const Error&) {
    return false;
}

}  // namespace tafoni::folder
