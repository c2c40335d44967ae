// Shapes, containers and colours as single words.
#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>

#include "core/fail.h"
#include "core/text.h"

#include <array>
#include <filesystem>

namespace tafoni {
namespace {

/// A name that is a built-in with something set.
struct Alias {
    std::string_view name;
    std::string_view kind;
    std::string_view sides;
};

constexpr auto shape_aliases = std::to_array<Alias>({{"triangle", "polygon", "3"},
                                                     {"pentagon", "polygon", "5"},
                                                     {"hexagon", "polygon", "6"},
                                                     {"octagon", "polygon", "8"}});
constexpr auto container_aliases = std::to_array<Alias>(
    {{"square", "rectangle"}, {"ellipse", "circle"}, {"cube", "box"}, {"ellipsoid", "sphere"}});

/// Takes a final ":NUMBER" off `word`.
Shorthand::Parts take_weight(std::string_view& word) {
    const std::size_t colon = word.rfind(':');
    if (colon == std::string_view::npos || !parse_number(trim(word.substr(colon + 1)))) return {};
    Shorthand::Parts parts = {{"weight", std::string(word.substr(colon + 1))}};
    word = word.substr(0, colon);
    return parts;
}

void add_kind_or_file(Shorthand::Parts& parts, std::string_view word, const Schema& schema,
                      std::span<const Alias> aliases, std::string_view what) {
    if (names_a_file(word)) {
        parts.emplace_back("file", word);
        return;
    }
    std::vector<std::string_view> names = schema.parameters.front().choices;
    const std::size_t kinds = names.size();
    for (const Alias& alias : aliases) names.push_back(alias.name);
    const std::size_t chosen = choose(word, names, what);
    const Alias meant = chosen < kinds ? Alias{.kind = names[chosen]} : aliases[chosen - kinds];
    parts.emplace_back("kind", meant.kind);
    if (!meant.sides.empty()) parts.emplace_back("sides", meant.sides);
}

}  // namespace

std::string ShapeParams::shown_name() const {
    if (!name.empty()) return name;
    if (!rock.empty()) return rock;
    if (!file.file.path.empty()) return std::filesystem::path(file.file.path).stem().string();
    return std::string(file.value ? "figure"
                                  : schema().parameters.front().choices.at(static_cast<int>(kind)));
}

Shorthand::Parts ShapeParams::expand(std::string_view word) {
    Shorthand::Parts parts = take_weight(word);
    if (const std::size_t colon = word.find(':'); colon != std::string_view::npos && word.find('.') > colon &&
                                                  word.find_first_of("/\\") == std::string_view::npos)
        fail(ErrorKind::bad_value, "The shape '{}' has no weight after ':'. Write it as in star:0.5.", word);
    add_kind_or_file(parts, word, schema(), shape_aliases, "shape");
    return parts;
}

Shorthand::Parts ContainerParams::expand(std::string_view word) {
    Shorthand::Parts parts = {{"kind", "auto"}, {"file", ""}};
    add_kind_or_file(parts, word, schema(), container_aliases, "container");
    return parts;
}

Shorthand::Parts PaletteEntry::expand(std::string_view word) {
    Shorthand::Parts parts = take_weight(word);
    parts.emplace_back("color", word);
    return parts;
}

}  // namespace tafoni
