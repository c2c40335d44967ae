// Reads a recipe's TOML: its revision and generator, then its preset, then its parameters.
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/recipe.h>

#include "core/fail.h"
#include "core/text.h"
#include "platform/utf8.h"
#include "recipe/document.h"
#include "recipe/saved_header.h"
#include "recipe/settings.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Room for lists of many thousands, and a quick refusal of a file that is something else.
constexpr std::size_t largest_recipe_bytes = std::size_t{16} << 20;

const Item* find_item(const Document& document, std::string_view key) {
    const auto found = std::find_if(document.items.begin(), document.items.end(),
                                    [key](const Item& item) { return lower_case(item.key) == key; });
    return found == document.items.end() ? nullptr : &*found;
}

const std::string& name_in(const Document& document, const Item& item) {
    const auto* name = std::get_if<std::string>(&item.value);
    if (!name) document.reject(item.line, fmt::format("{} takes a name in quotes.", item.key));
    return *name;
}

std::optional<int> revision_of(const Document& document) {
    const Item* item = find_item(document, "revision");
    if (!item) return std::nullopt;
    const auto* revision = std::get_if<std::int64_t>(&item->value);
    if (!revision || *revision < 1) {
        document.reject(item->line, fmt::format("revision takes a whole number with no quotes, such as {}.",
                                                recipe_revision));
    }
    if (*revision > recipe_revision) {
        document.reject(
            item->line,
            fmt::format("This recipe is revision {}, and this Tafoni reads up to {}. Update Tafoni.",
                        *revision, recipe_revision));
    }
    return static_cast<int>(*revision);
}

[[noreturn]] void reject_without_generator(const Document& document, std::string_view example) {
    constexpr std::array<std::string_view, 1> wanted = {"generator"};
    for (const Item& item : document.items) {
        if (nearest_name(item.key, wanted)) {
            document.reject(item.line, fmt::format("Unknown key '{}'. Did you mean 'generator'?", item.key));
        }
    }
    document.reject(
        0, fmt::format(R"(No generator is named. Begin with a line such as generator = "{}".)", example));
}

const Generator& generator_of(const Document& document, std::span<const Generator> catalogue) {
    const Item* item = find_item(document, "generator");
    if (!item) reject_without_generator(document, catalogue.front().name);
    std::vector<std::string_view> names;
    for (const Generator& generator : catalogue) names.push_back(generator.name);
    return catalogue[document.with_error_line(
        item->line, [&] { return choose(name_in(document, *item), names, "generator"); })];
}

/// The parameters before the recipe's own values apply: from `preset`, else the recipe's preset, else the
/// defaults.
Parameters starting_point(const Document& document, const Generator& generator, std::string_view preset) {
    if (!preset.empty()) return preset_parameters(generator, preset);
    const Item* item = find_item(document, "preset");
    if (!item) return generator.defaults;
    return document.with_error_line(item->line,
                                    [&] { return preset_parameters(generator, name_in(document, *item)); });
}

/// Reads the key "automatic", which lists the values that Tafoni chose when it saved the recipe. Each element
/// is a string "PATH VALUE FINGERPRINT".
std::vector<AutomaticChoice> choices_in(const Document& document) {
    const Item* list = find_item(document, "automatic");
    if (!list) return {};
    std::vector<AutomaticChoice> choices;
    for (const Item& item : list->items) {
        const auto* text = std::get_if<std::string>(&item.value);
        const std::vector<std::string_view> words = split(text ? std::string_view(*text) : "", " ");
        if (words.size() == 3)
            choices.push_back({std::string(words[0]), std::string(words[1]), std::string(words[2])});
    }
    if (list->shape != Item::Shape::array || choices.size() != list->items.size())
        document.reject(list->line, "automatic is not as Tafoni saved it. Delete the line.");
    return choices;
}

/// Reads in blocks, since a pipe has no size to ask for.
std::string read_text(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string text;
    std::array<char, 4096> block{};
    while (stream && text.size() <= largest_recipe_bytes) {
        stream.read(block.data(), block.size());
        text.append(block.data(), stream.gcount());
    }
    if (stream) {
        fail(ErrorKind::bad_input, "{} is over {}, too large for a recipe. Give a TOML file.", to_utf8(file),
             bytes_text(largest_recipe_bytes));
    }
    if (!stream.eof()) {
        fail(ErrorKind::bad_input, "Cannot read the recipe {}: {}. Check the path.", to_utf8(file),
             std::generic_category().message(errno));
    }
    return text;
}

}  // namespace

void Recipe::mark_as_given(std::string_view name) {
    std::string path = lower_case(name);
    std::ranges::replace(path, '_', '-');
    std::erase_if(choices, [&](const AutomaticChoice& choice) { return choice.path == path; });
    if (std::ranges::count(given, path) == 0) given.push_back(path);
}

Recipe parse_recipe(std::string_view text, const fs::path& file, const RecipeOptions& options) {
    const Document document = parse_document(text, file);
    // Check the revision first: a file from a newer Tafoni should report that, and not an unknown key.
    const std::optional<int> revision = revision_of(document);
    const Generator& generator = generator_of(document, options.catalogue);
    Recipe recipe = {&generator, starting_point(document, generator, options.preset)};
    apply_document(recipe.parameters, document, revision);
    recipe.choices = choices_in(document);
    if (revision == 1) recipe.revision_1 = recipe.parameters;
    return recipe;
}

Recipe load_recipe(const fs::path& file, const RecipeOptions& options) {
    const std::string text = read_text(file);
    Recipe recipe = parse_recipe(text, file, options);
    if (!text.starts_with(saved_header)) recipe.hand_written_file = file;
    return recipe;
}

}  // namespace tafoni
