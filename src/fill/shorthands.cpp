// Parses the one-word forms of a space filling's shapes, containers and palette colours, such as "star:0.5"
// or "leaf.svg". Each expands to `ShorthandParts`, a list of parameter names and values: "star:0.5" gives
// weight = 0.5 and kind = star.
#include <tafoni/core/schema.h>
#include <tafoni/fill/look.h>
#include <tafoni/fill/params.h>

#include "core/fail.h"
#include "core/text.h"
#include "platform/utf8.h"

#include <array>
#include <filesystem>

namespace tafoni {
namespace {

/// Another name for a built-in kind, which may also set its number of sides.
struct KindAlias {
    std::string_view name;
    std::string_view kind;
    std::string_view sides;
};

constexpr auto shape_aliases = std::to_array<KindAlias>({{"triangle", "polygon", "3"},
                                                         {"pentagon", "polygon", "5"},
                                                         {"hexagon", "polygon", "6"},
                                                         {"octagon", "polygon", "8"}});
constexpr auto container_aliases = std::to_array<KindAlias>(
    {{"square", "rectangle"}, {"ellipse", "circle"}, {"cube", "box"}, {"ellipsoid", "sphere"}});

/// Removes a trailing ":NUMBER" from `word`, and returns it as the weight.
ShorthandParts take_weight(std::string_view& word) {
    const std::size_t colon = word.rfind(':');
    if (colon == std::string_view::npos || !parse_number(trim(word.substr(colon + 1)))) return {};
    ShorthandParts parts = {{"weight", std::string(word.substr(colon + 1))}};
    word = word.substr(0, colon);
    return parts;
}

/// Appends "file" if `word` is a path, and otherwise the "kind" that it names. The schema's first parameter
/// must be the kind. `noun` is what an error message calls the word.
void add_kind_or_file(ShorthandParts& parts, std::string_view word, const Schema& schema,
                      std::span<const KindAlias> aliases, std::string_view noun) {
    if (names_a_file(word)) {
        parts.emplace_back("file", word);
        return;
    }
    std::vector<std::string_view> names = schema.parameters.front().choices;
    const std::size_t kinds = names.size();
    for (const KindAlias& alias : aliases) names.push_back(alias.name);
    const std::size_t chosen = choose(word, names, noun);
    const KindAlias resolved = chosen < kinds ? KindAlias{.kind = names[chosen]} : aliases[chosen - kinds];
    parts.emplace_back("kind", resolved.kind);
    if (!resolved.sides.empty()) parts.emplace_back("sides", resolved.sides);
}

}  // namespace

std::string ShapeParams::shown_name() const {
    if (!name.empty()) return name;
    if (!rock.empty()) return rock;
    if (!file.file.path.empty()) return to_utf8(path_from_utf8(file.file.path).stem());
    return std::string(file.value ? "figure"
                                  : schema().parameters.front().choices.at(static_cast<int>(kind)));
}

ShorthandParts ShapeParams::expand(std::string_view word) {
    ShorthandParts parts = take_weight(word);
    // A valid weight has been removed by now. If a colon remains in a word that does not look like a path (no
    // slash, and no dot before the colon), its weight was malformed.
    if (const std::size_t colon = word.find(':'); colon != std::string_view::npos && word.find('.') > colon &&
                                                  word.find_first_of("/\\") == std::string_view::npos)
        fail(ErrorKind::bad_value, "The shape '{}' has no weight after ':'. Write it as in star:0.5.", word);
    add_kind_or_file(parts, word, schema(), shape_aliases, "shape");
    return parts;
}

ShorthandParts ContainerParams::expand(std::string_view word) {
    // Both are reset, so that the word replaces any earlier choice of container.
    ShorthandParts parts = {{"kind", "auto"}, {"file", ""}};
    add_kind_or_file(parts, word, schema(), container_aliases, "container");
    return parts;
}

ShorthandParts PaletteEntry::expand(std::string_view word) {
    ShorthandParts parts = take_weight(word);
    parts.emplace_back("color", word);
    return parts;
}

}  // namespace tafoni
